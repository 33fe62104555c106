// std: c++20
// Declarations that are a whole branch, that a macro also makes elsewhere, or that stand within a type.
#include <initializer_list>

#include "steps.hpp"

#define WITH(declaration) if (declaration; true)
#define DECLARE(name) Loud name{1};
#define EACH(range) for (Loud outer(1); int each : range)

struct Numbers {
  int all[1] = {step()};
};
struct Holder {
  DECLARE(member)
};
using InType = decltype([] {
  Loud local;
  step();
});

template <class T> void discards(const Pair& pair) {
  for (Loud each : {pair.first})
    if constexpr (sizeof(T) > 1) step();
    else each = Loud{2};
}

template <class T> Pair returns_its_local() {
  Pair local;
  step();
  return local;
}

struct Moved {
  Moved() {}
  Moved(Moved&&) { std::printf(" moved"); }
  Moved(const Moved&) { std::printf(" copied"); }
};
void raise(Moved&& moved) { throw moved; }

void (*const forms[])() = {
    [] { if (step()) Loud a(1), b(2); else Loud c, d; },
    [] { do Loud a, b; while (false); },
    [] { switch (1) default: Loud a, b; },
    [] { WITH(Loud outer) Loud inner; },
    [] { Numbers numbers; EACH((step(), numbers.all)) step(), (void)each; },
    [] { DECLARE(local) Holder holder; },
    [] { static DECLARE(kept) step(); },
    [] { InType()(); },
    [] { discards<char>({1, 2}), discards<int>({3, 4}); },
    [] { returns_its_local<int>(); },
    [] { try { raise({}); } catch (const Moved&) {} },
};

int main() { fail_each_step(forms); }
