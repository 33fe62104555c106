// std: c++20
// A nested default, a list in a condition and in a template's loop, and an inner block's result.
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
int id_of(const Loud& loud) { return loud.id + 1; }
template <class T> void use(const T&) { step(); }
struct Pair { Loud first, second; };
struct Filled { Loud head; Pair pair = Pair{Loud(1), Loud(2)}; Loud tail; };
struct Bag {
  Bag(std::initializer_list<Loud>) { step(); }
  explicit operator bool() const { return true; }
};

Pair result_of_an_inner_block(bool is_wanted) {
  if (is_wanted) {
    Pair pair{1, 2};
    return pair;
  }
  return {};
}

template <class T> void list_after_init_statement() {
  for (Loud first(1); const T& each : std::initializer_list<T>{T(2), T(3)}) use(each);
}

void (*const forms[])() = {
    [] { use(Filled{Loud(7)}); },
    [] { if (Bag bag{Loud(1), Loud(2)}) step(); },
    [] { result_of_an_inner_block(true); },
    list_after_init_statement<Loud>,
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
