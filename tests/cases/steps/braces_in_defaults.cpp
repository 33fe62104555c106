// std: c++20
// An aggregate's braces in a default argument or a default member initializer, when each step in turn throws.

#include "steps.hpp"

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

int main() { fail_each_step(forms); }
