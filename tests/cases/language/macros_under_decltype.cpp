// std: c++14
// A macro whose body gains a lambda is used where the translation asks for a type.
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

int first_of(const Pair& pair) { return pair.first.id; }
#define FIRST first_of(Pair{Loud(1), Loud(2)})
#define MADE Pair{Loud(3), Loud(4)}
template <class Closure> void copy(const Closure& closure) { Closure again = closure; }

void (*const forms[])() = {
    [] { std::printf(" %d", step() > 1000 ? throw 1 : FIRST); },
    [] { Pair pair = step() < 1000 ? MADE : (throw 1); },
    [] { copy([a = Loud(FIRST), b = MADE, c = Loud(5)] {}); },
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
