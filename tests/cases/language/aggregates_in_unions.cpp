// std: c++17
// An aggregate that is copied into a union's member loses no part if the copy throws midway.
#include <cstdio>
#include <optional>
#include <variant>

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

union Named {
  Pair pair;
  Named(const Pair& from) : pair(from) {}
  ~Named() { pair.~Pair(); }
};
struct Tagged {
  Loud before{5};
  union { Pair pair; int number; };
  Tagged(const Pair& from) : pair(from) {}
  ~Tagged() { pair.~Pair(); }
};

void (*const forms[])() = {
    [] { Pair pair{1, 2}; Named named(pair); },
    [] { Pair pair{1, 2}; Tagged tagged(pair); },
    [] { Pair pair{1, 2}; std::optional<Pair> one(pair), two = one, three; three = pair; },
    [] { std::optional<Pair> one(Pair{1, 2}); std::optional<Loud> two(3); std::optional<int> three(4); },
    [] { Pair pair{1, 2}; std::variant<int, Pair> one(pair), two = one; },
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
