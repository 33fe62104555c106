// std: c++17
// Objects that a template and its instances both guard, members that are arrays, and results that are not copied.
#include <cstdio>
#include <initializer_list>

int countdown;
int step() { return --countdown == 0 ? throw 0 : countdown; }

struct Loud {
  int id;
  Loud(int i = 0) : id(i) { step(), std::printf(" +%d", id); }
  Loud(const Loud& other) : id(other.id + 100) { step(), std::printf(" +%d", id); }
  ~Loud() { std::printf(" -%d", id); }
};
struct Pair {
  Loud first, second;
};
struct Row {
  Loud cells[3];
  Loud last;
};

int id_of(const Loud& loud) { return loud.id + 1; }

template <class T> void reference_of_a_known_type() {
  const Pair& pair = Pair{1, 2};
  step();
}

template <class T> void list_of_an_unknown_type() {
  std::initializer_list<T> list = {T(1), T(2)};
  step();
}

Pair returned_in_place() {
  Pair pair{1, 2};
  [] { return step(); }();
  return pair;
}

void (*const forms[])() = {
    reference_of_a_known_type<int>,
    list_of_an_unknown_type<Loud>,
    [] {
      [](auto) {
        const Pair& pair = Pair{1, 2};
        step();
      }(0);
    },
    [] { returned_in_place(); },
    [] { Row row{{id_of(Loud(10)), id_of(Loud(20)), id_of(Loud(30))}, Loud(40)}; },
    [] { Row row{{id_of(Loud(10))}, Loud(40)}; },
    [] { Pair pairs[2] = {{id_of(Loud(10)), id_of(Loud(20))}, {id_of(Loud(30)), id_of(Loud(40))}}; },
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
