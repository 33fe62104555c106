// std: c++20
// Members, elements and captures among the temporaries that they are made from.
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
struct Gaps { Loud a = 1, b = 2, c = 3, d = 4; };
Loud made(int id = id_of(Loud(7))) { return id; }

void (*const forms[])() = {
    [] { use(Gaps{id_of(Loud(10)), id_of(Loud(20))}); },
    [] { Loud array[2] = {made(), made()}; },
    [] { [a = Loud([b = Loud(id_of(Loud(1))), c = Loud(5)] { return 7; }()), d = Loud(9)] {}(); },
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
