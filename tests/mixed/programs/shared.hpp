// A header that the engine and the translated library both include.
#pragma once
#include <any>
#include <optional>
#include <string>
#include <vector>

struct Resource {
  virtual ~Resource() = default;
  virtual const char* name() const = 0;
};
struct Device : Resource {
  virtual const char* flush() = 0;
  virtual const char* erase() = 0;
};
struct Disk : Device {
  const char* name() const override { return "disk"; }
  const char* flush() override { return "flush"; }
  const char* erase() override { return "erase"; }
};

inline int& calls() {
  static int count;
  return count;
}

// Each side has its own text for this.
[[gnu::noinline]] inline int checked(int value) {
  ++calls();
#ifdef ENGINE
  return value < 0 ? 0 : value;
#else
  return value < 0 ? throw value : value;
#endif
}

struct Item {
  static inline int live, copies_left = -1;
  Item() { ++live; }
  Item(const Item&);
  ~Item() { --live; }
};

template <class T> T twice(T value);

std::string use_library(Device&, const std::any&);
Device& library_device();
