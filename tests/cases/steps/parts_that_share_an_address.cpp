// std: c++17
// Empty members, bases that start their object, and bases that are made from a prvalue.

#include "steps.hpp"

struct Empty {
  Empty() { step(), std::printf(" +e"); }
  ~Empty() { std::printf(" -e"); }
};
struct Quiet {
  ~Quiet() { std::printf(" -q"); }
};
struct Throwing {
  int id = step();
  Throwing() {}
  Throwing(const Throwing&) { step(); }
};

struct EndsEmpty {
  Loud loud;
  Empty empty;
};
struct SecondBase : Throwing, Pair {
  SecondBase() : Pair{1, 2} {}
};
struct TakesValue {
  TakesValue(Loud) { step(); }
  virtual ~TakesValue() {}
};
struct Reordered : Quiet, TakesValue {
  Reordered() : TakesValue(6) {}
};
struct TakesPack {
  Loud member;
  template <class... T> TakesPack(int, T... values) : member(sizeof...(values)) {}
};

Loud make() { return 1; }
struct FromResult : Loud {
  Loud member;
  FromResult() : Loud(make()) {}
};

const Pair& pick(const Pair& pair) { return step(), pair; }

void (*const forms[])() = {
    [] { EndsEmpty aggregate; },
    [] { SecondBase first, copy = first; },
    [] { Reordered reordered; },
    [] { TakesPack pack(0, Loud(1)); },
    [] { FromResult from_result; },
    [] { Pair first{1, 2}, copy = pick(first); },
};

int main() { fail_each_step(forms); }
