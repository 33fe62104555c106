// Never translated, and built without exceptions. It has its own copies of the library's inline functions.
#define ENGINE
#include <cstdio>

#include "shared.hpp"

int main() {
  {
    std::vector<Item> items(2);
    items.push_back(Item());
  }
  Disk disk;
  const std::string said = use_library(disk, std::optional<int>(2).value() + twice(1L));
  const int value = checked(-1);
  std::printf("%s; %d %s; %d calls, %d live\n", said.c_str(), value, library_device().erase(), calls(), Item::live);
}
