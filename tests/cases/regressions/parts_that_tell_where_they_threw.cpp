// std: c++17
// Delegation, inherited constructors, aggregate defaults and statics, when each step in turn throws.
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
struct Nested { Pair one = Pair{Loud(1), Loud(2)}; Pair two = (step(), Pair()); Pair three; Pair four = Pair{}; };
struct Marked {
  Loud first, second;
  explicit Marked(int) {}
  Marked() : Marked(step()) {}
};
template <class T> struct Heir : T {
  using T::T;
  Loud own;
};
struct Root { Loud loud = 1; };
struct Left : virtual Root {};
struct Right : virtual Root {
  Right(Loud, int) { step(); }
};
struct Both : Left, Right {
  Both() : Right(Loud(5), step()) {}
};
int count(std::initializer_list<Loud>) { return 7; }

void (*const forms[])() = {
    [] { use(Nested{}); },
    [] { Nested nested; },
    [] { Marked array[2]; },
    [] { Heir<Loud> heir(3); },
    [] { Pair array[2] = {Pair(), Pair()}; },
    [] { Both both; },
    [] { Loud array[2] = {count({Loud(1)}), Loud(2)}; },
    [] { static Pair once; },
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
