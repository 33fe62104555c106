// std: c++17
// The library forwards arguments of one type, of which the callee copies some and takes others by reference.
#include <cstdio>
#include <any>
#include <functional>
#include <tuple>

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

Loud mixed(Loud a, Loud&& b, Loud c, const Loud& d) { return step(), a.id + b.id + c.id + d.id; }
void bound(Loud, const Loud&, Loud) { step(); }
void converted(Loud, int&& number, const Loud&) { step(), std::printf(" [%d]", number); }
const int& chosen(Loud, Loud&& kept, Loud) { return step(), kept.id; }

void (*const forms[])() = {
    [] { std::function<Loud(Loud, Loud&&, Loud, const Loud&)>{mixed}(1, 2, 3, 4); },
    [] { std::bind(bound, Loud(1), Loud(2), Loud(3))(); },
    [] { std::invoke(&converted, 1, 2, 3); },
    [] { std::printf(" [%d]", std::apply(chosen, std::make_tuple(Loud(1), Loud(2), Loud(3)))); },
    [] { std::invoke([](Loud, Loud&&, Loud) { step(); }, Loud(1), Loud(2), Loud(3)); },
    [] { std::invoke([](Loud&&, Loud, Loud) { step(); }, Loud(1), Loud(2), Loud(3)); },
    [] {
      std::any pair = Pair{1, 2}, number = 3;
      std::any_cast<Pair>(pair), std::any_cast<Pair&>(pair), std::any_cast<int>(number);
    },
};

int main() {
  for (auto form : forms)
    for (int failing = 1, done = 0; !done; ++failing) {
      countdown = failing;
      try {
        form();
        done = 1;
      } catch (int id) {
        std::printf(" caught %d", id);
      }
      std::puts("");
    }
}
