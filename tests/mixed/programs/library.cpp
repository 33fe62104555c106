// The one library that throws.
#include "shared.hpp"

Item::Item(const Item&) {
  if (copies_left-- == 0) throw 1;
  ++live;
}

template <class T> T twice(T value) { return value + value; }
template long twice(long);

namespace {
template <class Work> std::string attempt(Work work) {
  try {
    work();
    return "returned ";
  } catch (...) {
    return "threw ";
  }
}
}  // namespace

Device& library_device() {
  static Disk disk;
  return disk;
}

std::string use_library(Device& device, const std::any& setting) {
  std::string said = attempt([] { std::optional<int>().value(); });
  said += attempt([] { checked(-1); });
  said += attempt([] {
    std::vector<Item> items(2);
    Item::copies_left = 2;
    items.push_back(Item());
  });
  said += device.flush();
  said += dynamic_cast<Disk*>(&device) ? " disk " : " other ";
  return said + std::to_string(twice(std::any_cast<long>(setting)));
}
