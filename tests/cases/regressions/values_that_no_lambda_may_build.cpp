// std: c++17
// Arguments and elements that have by-value arguments of their own, or cannot be moved, when each step in turn throws.
#include <cstdio>
#include <initializer_list>
#include <new>

int countdown;
int step() { return --countdown == 0 ? throw 0 : countdown; }

struct Loud {
  int id;
  Loud(int i) : id(i) { step(), std::printf(" +%d", id); }
  Loud(const Loud& other) : id(other.id + 100) { step(), std::printf(" +%d", id); }
  ~Loud() { std::printf(" -%d", id); }
};
struct Pinned {
  Loud loud;
  Pinned(int i) : loud(i) {}
  Pinned(Pinned&&) = delete;
};
struct Pair {
  Loud first, second;
};

Loud next(Loud from) { return Loud(from.id + 1); }
int id_of(const Loud& loud) { return loud.id; }
int count(std::initializer_list<Loud> list) { return static_cast<int>(list.size()); }
// What a default makes lasts until the end of the expression that uses it.
struct Defaults {
  int first = id_of(Loud(60)), second = step();
};
void with_list(int = count({Loud(70)})) {}
void take(Loud, int) {}
void take_pinned(Pinned, int) {}
void take_list(std::initializer_list<Loud>) { step(); }
void with_default(int, Loud = next(Loud(50))) { step(); }

template <class T> void by_template_parameter() {
  T pair[2] = {1, 2};
  step();
}

void (*const forms[])() = {
    [] { take(next(Loud(1)), 0), step(); },
    [] { take_pinned(Pinned(1), 0), step(); },
    [] { Pair pair{next(Loud(1)), next(Loud(10))}; },
    [] { const Pair& pair = Pair{next(Loud(1)), Loud(10)}; },
    [] { auto pair = Pair{next(Loud(1)), Loud(10)}; },
    [] { delete new Pair{next(Loud(1)), Loud(10)}; },
    [] { [first = next(Loud(1)), second = Loud(10)] { step(); }(); },
    [] { take_list({next(Loud(1)), next(Loud(10))}); },
    [] {
      alignas(Pair) char room[sizeof(Pair)];
      (new (room) Pair{next(Loud(1)), next(Loud(10))})->~Pair();
    },
    [] {
      struct { Loud first[2], second[2]; int last; } rows{{id_of(1), 2}, {id_of(3), 4}, step()};
    },
    [] { with_default(0), step(); },
    [] { with_list(), step(); },
    [] { (void)Defaults{}, step(); },
    [] {
      struct Local : Loud {
        using Loud::Loud;
      };
      by_template_parameter<Local>();
    },
};

int main() {
  for (auto form : forms) {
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
