// std: c++20
// Objects that loops, bindings and empty braces make, when each step in turn throws.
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
  for (Loud first(1); const Loud& each : {Loud(2), Loud(3)}) step(), (void)each;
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

struct Pair {
  Loud first = 1, second = 2;
};

void copied_element() {
  Pair pairs[1];
  for (const Pair pair : pairs) std::printf(" (%d)", pair.first.id);
  for (auto [first, second] : pairs) {
    std::printf(" (%d)", second.id), step();
  }
  [](auto& range) {
    for (auto [first, second] : range) step();
  }(pairs);
}

struct Numbered : Loud {
  Numbered() : Loud(7) {}
};
struct Inner {
  Numbered first, second;
};
struct Outer {
  Inner only;
};
struct Outermost {
  Outer only;
};

void omitted_at_depth() {
  Outer outer = Outer{};
  Outermost outermost{};
  delete new Outermost{};
  struct Row {
    Loud head;
    Numbered rest[2];
  } row{1};
}

int main() {
  for (auto form : {condition, condition_and_break, list_after_init_statement, copied_array, unnamed_struct,
                    copied_element, omitted_at_depth}) {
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
