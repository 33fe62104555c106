// Casts and handlers where types have no names, and are told apart by their descriptors' addresses.
#include "say.h"

struct Port {
  virtual unsigned id() const { return 1; }
};
struct Input : virtual Port {};
struct Output : virtual Port {};
struct Pin : Input, Output {
  unsigned id() const override { return 2; }
};

struct Timer {
  virtual unsigned ticks() const { return 3; }
};
struct Capture : Timer {};
struct Compare : Timer {};
struct Pwm : Pin, Capture, Compare {};
struct Hidden : Input, private Capture {
  Timer* timer() { return this; }
};

template <class To, class From> void cast(const char* label, From* from, const void* expected) {
  To* to = dynamic_cast<To*>(from);
  say(label, to ? 1 + (to == expected) : 0);
}

template <class Handled, class Thrown> void offer(const char* label, Thrown thrown) {
  try {
    throw thrown;
  } catch (Handled) {
    say(label, 1);
  } catch (...) {
    say(label, 0);
  }
}

int main() {
  Pwm pwm;
  Hidden hidden;
  Port* port = &pwm;
  Timer* second = static_cast<Compare*>(&pwm);
  cast<Pin>("down from a virtual base", port, static_cast<Pin*>(&pwm));
  cast<Compare>("down from a repeated base", second, static_cast<Compare*>(&pwm));
  cast<Capture>("to the other repeat", second, static_cast<Capture*>(&pwm));
  cast<Output>("across", second, static_cast<Output*>(&pwm));
  cast<Timer>("to an ambiguous base", port, nullptr);
  cast<Hidden>("to another class", port, nullptr);
  cast<Capture>("down within a private base", hidden.timer(), hidden.timer());
  cast<Input>("out of a private base", hidden.timer(), nullptr);
  try {
    say("reference", dynamic_cast<Hidden&>(*port).id());
  } catch (...) {
    board_puts("bad cast\n");
  }

  offer<const Port*>("pointer to a base", &pwm);
  offer<Port*>("null pointer to a base", static_cast<Pwm*>(nullptr));
  offer<Timer*>("null pointer to an ambiguous base", static_cast<Pwm*>(nullptr));
  offer<const Output&>("base", Pin());
  offer<const Timer&>("private base", hidden);
  offer<long>("another integer", 1);
}
