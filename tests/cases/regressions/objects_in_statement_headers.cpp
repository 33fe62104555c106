// std: c++20
// Loop conditions, lists after an init-statement and copied arrays, when each step in turn throws.
#include <cstdio>
#include <initializer_list>

int countdown;
int step() { return --countdown == 0 ? throw 0 : countdown; }

struct Loud {
  int id;
  Loud(int i) : id(i) { step(), std::printf(" +%d", id); }
  Loud(const Loud& other) : id(other.id + 100) { step(), std::printf(" +%d", id); }
  ~Loud() { std::printf(" -%d", id); }
  explicit operator bool() const { return step(), id < 4; }
};

void condition() {
  for (int i = 0; Loud loud = Loud(++i);) {
    if (i == 1) continue;
    step();
  }
}

void condition_and_break() {
  for (int i = 0; Loud loud = Loud(++i);) {
    if (step(), i == 2) break;
  }
  step();
}

void list_after_init_statement() {
  for (Loud first(1); const Loud& each : {Loud(2), Loud(3)}) step();
}

void copied_array() {
  Loud original[2] = {1, 2};
  auto [first, second] = original;
  std::printf(" (%d %d)", first.id, second.id);
  step();
}

void unnamed_struct() {
  struct {
    Loud first{1}, second{2};
  } both;
  step();
}

int main() {
  for (auto form : {condition, condition_and_break, list_after_init_statement, copied_array, unnamed_struct}) {
    for (int at = 1; countdown = at, true; ++at) {
      try {
        form();
        break;
      } catch (int) {
        std::puts(" caught");
      }
    }
    std::puts(" done");
  }
}
