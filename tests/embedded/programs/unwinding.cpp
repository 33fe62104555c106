// Locals, members, elements and copies of exceptions are each destroyed once.
#include "say.h"

struct Lock {
  unsigned id;
  explicit Lock(unsigned number) : id(number) {
    if (id == 9) throw id;
    say("lock", id);
  }
  Lock(const Lock& other) : id(other.id + 1) { say("copy", id); }
  ~Lock() { say("unlock", id); }
};

struct Transfer {
  Lock source{1}, target;
  explicit Transfer(unsigned id) : target(id) { throw Lock(5); }
};

struct Channel : Lock {
  static unsigned next;
  Channel() : Lock(next++) {}
};
unsigned Channel::next = 7;

static void members() { Transfer transfer(9); }
static void body() { Transfer transfer(2); }
static void elements() { Channel channels[4]; }

static void attempt(void (*action)()) {
  unsigned stage = 0;
  try {
    Lock outer(0);
    stage = 1;
    action();
    stage = 2;
  } catch (unsigned id) {
    say("failed at", id);
  } catch (Lock copy) {
    say("caught", copy.id);
  }
  say("stage", stage);
}

int main() {
  attempt(members);
  attempt(body);
  attempt(elements);
}
