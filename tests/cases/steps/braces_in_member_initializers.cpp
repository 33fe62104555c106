// std: c++20
// Lists and arrays in a member initializer are destroyed before the earlier members and the parameters.
#include <initializer_list>

#include "steps.hpp"

int use(const Loud&) { return step(), 0; }

struct Louds {
  Louds(std::initializer_list<Loud>) { step(); }
};
struct Pairs {
  Pairs(std::initializer_list<Pair>) { step(); }
};
struct Cell {
  Loud a, b;
  Cell(int i, int j) : a(i), b(j) {}
};

struct Lists {
  Loud before;
  Louds louds;
  Pairs pairs;
  Lists(Loud) : louds{1, 2}, pairs{{3, 4}, {5, 6}} {}
};
struct DefaultedList {
  Loud before;
  Louds louds = {Loud(1), Loud(2)};
};
struct Arrays {
  Loud before;
  Cell cells[2];
  Pair pairs[2];
  Arrays() : cells{{1, 2}, {3, 4}}, pairs{{Loud(5), use(6)}, {7, 8}} {}
};
struct StartsWithArray {
  Loud two[2]{{use(2)}};
};
struct Parenthesised {
  Loud before;
  Pair pair;
  Loud two[2];
  Parenthesised() : pair(1, 2) {}
};
struct InTemplate {
  Loud before;
  Pair pair;
  template <class... T> InTemplate(int, T...) : pair({1}, {2}) { step(); }
};
struct Bits {
  Loud before;
  int bits : 4 = step();
  Bits() {}
};

int take(std::initializer_list<Pair> = {{1, 2}}) { return step(); }

void (*const forms[])() = {
    [] { Lists lists(9); },
    [] { DefaultedList given{5}, defaulted; },
    [] { Arrays arrays; },
    [] { StartsWithArray two[2]; },
    [] { Parenthesised parenthesised; },
    [] { InTemplate in_template(0, Loud(3)); },
    [] { Bits bits; },
    [] { take(), take({{3, 4}, {5, 6}}); },
};

int main() { fail_each_step(forms); }
