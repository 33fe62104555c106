// std: c++20
// An aggregate's braces in a default argument or a default member initializer, when each step in turn throws.
#include <cstdio>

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
struct Trio {
  Loud first, second[2], third;
};
struct Designated {
  Loud before{1};
  Pair pair = Pair{.first = Loud(2), .second = Loud(3)};
  Pair converted = {.first = Loud(4), .second = 5};
};
struct Outlasting {
  Loud first = Loud(8).id, second = 9;
};

void by_value(int, Trio = Trio{Loud(6)}) { step(); }
void by_reference(const Trio& = Trio{.first = Loud(7)}) { step(); }

void (*const forms[])() = {
    [] { Designated designated; },
    [] { Designated two[2]; },
    [] { Outlasting braced{}, plain; },
    [] { static Outlasting kept{}; },
    [] { if (Trio trio; step()) step(); },
    [] { for (Loud three[3]; step() > 1000;) {} },
    [] { switch (Trio trio{}; 1) {} },
    [] { by_value(0), step(); },
    [] { by_reference(), step(); },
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
