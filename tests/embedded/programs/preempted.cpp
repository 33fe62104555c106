// Seven tasks and a timer interrupt throw at once, and race for one static whose initialiser throws twice.
#include "say.h"
#include "scheduler.h"

namespace {
constexpr unsigned task_count = 7, wanted_switches = 400;
volatile unsigned finished, mistakes, interrupts, attempts;

void add_one(volatile unsigned& count) { __atomic_add_fetch(&count, 1, __ATOMIC_RELAXED); }

void be_preempted() {
  for (const unsigned before = switches; switches == before;) {
  }
}

struct Held {
  volatile unsigned& count;
  explicit Held(volatile unsigned& counter) : count(counter) { count = count + 1; }
  ~Held() { count = count - 1; }
};

void fail(unsigned number, volatile unsigned& held, bool slowly) {
  const Held holding(held);
  if (slowly) be_preempted();
  throw number;
}

void throw_and_catch(unsigned number, bool slowly) {
  volatile unsigned held = 0;
  try {
    try {
      fail(number, held, slowly);
    } catch (unsigned) {
      // With two in each task, the static blocks run out.
      try {
        throw 'c';
      } catch (char) {
        if (slowly) be_preempted();
      }
      throw;
    }
  } catch (unsigned caught) {
    if (caught == number && held == 0) return;
  }
  add_one(mistakes);
}

unsigned calibrate() {
  add_one(attempts);
  be_preempted();
  if (attempts < 3) throw 0u;
  return attempts;
}

void work(unsigned number) {
  for (bool ready = false; !ready;) try {
      static const unsigned calibrated = calibrate();
      ready = calibrated == 3;
    } catch (unsigned) {
    }
  while (switches < wanted_switches) throw_and_catch(number, true);
  // From here on the interrupt throws too, and a tick may come at any instruction.
  add_one(finished);
  while (switches < 4 * wanted_switches) throw_and_catch(number, false);
  if (number != 0) return;
  say("attempts", attempts);
  say("mistakes", mistakes != 0);
  say("interrupts threw", interrupts > 100);
  stop(0);
}
}  // namespace

extern "C" void dethrow_print(const char* text) { board_puts(text); }

void on_tick() {
  if (finished < task_count) return;
  throw_and_catch(99, false);
  add_one(interrupts);
}

int main() {
  throw_and_catch(98, false);
  for (unsigned number = 0; number < task_count; ++number) add_task(work, number);
  run_tasks();
}
