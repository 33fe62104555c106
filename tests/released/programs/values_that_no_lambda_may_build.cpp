// std: c++17
// Arguments and elements that have by-value arguments of their own, or cannot be moved, when each step in turn throws.
#include <cstdio>
#include <initializer_list>
#include "FWExcDef.h"
int countdown;
int step() { return --countdown == 0 ? DETHROW_IN_PLACE_OF((countdown), FW_THROW(0)) : countdown; }

struct Loud {
  int id;
  Loud(int i) : id(i) { step(), std::printf(" +%d", id); FW_END_CONSTRUCTOR }
  Loud(const Loud& other) : id(other.id + 100) { step(), std::printf(" +%d", id); FW_END_CONSTRUCTOR }
  ~Loud() { FW_START_DESTRUCTOR std::printf(" -%d", id); }
};
struct Pinned {
  Loud loud;
  Pinned(int i) : loud(i) { FW_END_CONSTRUCTOR }
  Pinned(Pinned&&) = delete;
};
struct Pair {
  Loud first, second;
};

Loud next(Loud from) { DETHROW_PARAMETERS(from); return Loud(from.id + 1); }
int id_of(const Loud& loud) { return loud.id; }
int count(std::initializer_list<Loud> list) { return static_cast<int>(list.size()); }
// What a default makes lasts until the end of the expression that uses it.
struct Defaults {
  int first = id_of(DETHROW_TEMPORARY(Loud(60))), second = step();
};
void with_list(int = count(DETHROW_LIST((Loud), DETHROW_ITEM(Loud(70))))) {}
void take(Loud, int) {}
void take_pinned(Pinned, int) {}
void take_list(std::initializer_list<Loud>) { step(); }
void with_default(int, Loud  dethrow_parameter_2 = DETHROW_LANDED(next(DETHROW_LANDED(Loud(50))))) { DETHROW_PARAMETERS(dethrow_parameter_2); step(); }

template <class T> void by_template_parameter() {
  T pair[2] = {DETHROW_VALUE_AS((T), 1), 2}; DETHROW_GUARD(pair);
  step();
}

void (*const forms[])() = {
    [] { take(DETHROW_LANDED(next(DETHROW_VALUE(Loud(1)))), 0), step(); },
    [] { take_pinned(DETHROW_LANDED(Pinned(1)), 0), step(); },
    [] { Pair pair{DETHROW_WITHIN(pair, DETHROW_LANDED(next(DETHROW_VALUE(Loud(1))))), next(Loud(10))}; },
    [] { DETHROW_UNUSED const Pair& pair = DETHROW_ANCHORED((Pair), Pair{DETHROW_LANDED(next(DETHROW_VALUE(Loud(1)))), Loud(10)}); },
    [] { auto pair = DETHROW_BUILD(Pair{DETHROW_LANDED(next(DETHROW_VALUE(Loud(1)))), Loud(10)}); },
    [] { delete DETHROW_NEW((Pair), {DETHROW_LANDED(next(DETHROW_VALUE(Loud(1)))), Loud(10)}); },
    [] { DETHROW_TEMPORARY([DETHROW_ANCHOR_CAPTURE, first = DETHROW_LANDED(next(DETHROW_VALUE(Loud(1)))), second = Loud(10)] { step(); })(); },
    [] { take_list(DETHROW_LIST((Loud), DETHROW_ITEM(next(DETHROW_VALUE(Loud(1)))), DETHROW_ITEM(next(DETHROW_VALUE(Loud(10)))))); },
    [] { with_default(0), step(); },
    [] { with_list(), step(); },
    [] { (void)Defaults{}, step(); },
    [] {
      struct Local : Loud {
        using Loud::Loud;
      DETHROW_BASES(::Loud) };
      by_template_parameter<Local>();
    },
};

int main() {
  for (auto form : forms) {
    for (int at = 1; countdown = at, true; ++at) {
      FW_TRY {
        form();
        break;
      } FW_CATCH_BEGIN FW_CATCH_NO_INSTANCE(int) {
        std::puts(" caught");
      } FW_CATCH_END
    }
    std::puts(" done");
  }
}
