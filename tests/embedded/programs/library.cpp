// The standard classes, where the toolchain has them.
#include <exception>
#include <typeinfo>

#include "say.h"

// A virtual destructor names these, and the library's would link the heap.
void operator delete(void*) noexcept {}
void operator delete(void*, decltype(sizeof 0)) noexcept {}

struct Device {
  virtual unsigned id() const { return 1; }
};
struct Sensor : Device {};
struct Motor : Device {};

struct Fault : std::exception {
  const char* what() const noexcept override { return "fault"; }
};

int main() {
  Sensor sensor;
  Device* device = &sensor;
  say("is a sensor", typeid(*device) == typeid(Sensor));
  say("is a motor", typeid(*device) == typeid(Motor));
  say("ordered", typeid(Sensor).before(typeid(Motor)) != typeid(Motor).before(typeid(Sensor)));
  try {
    say("motor", dynamic_cast<Motor&>(*device).id());
  } catch (const std::bad_cast& error) {
    say(error.what(), 0);
  }
  try {
    throw Fault();
  } catch (const std::exception& error) {
    say(error.what(), typeid(error) == typeid(Fault));
  }
}
