// std: c++17
// An aggregate that is copied into a union's member loses no part if the copy throws midway.
#include <optional>
#include <variant>

#include "steps.hpp"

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

int main() { fail_each_step(forms); }
