// std: c++17
// Objects that a template and its instances both guard, members that are arrays, and results that are not copied.
#include <cstdio>
#include <initializer_list>
#include "FWExcDef.h"
int countdown;
int step() { return --countdown == 0 ? DETHROW_IN_PLACE_OF((countdown), FW_THROW(0)) : countdown; }

struct Loud {
  int id;
  Loud(int i = 0) : id(i) { step(), std::printf(" +%d", id); FW_END_CONSTRUCTOR }
  Loud(const Loud& other) : id(other.id + 100) { DETHROW_CONSTRUCTOR; step(), std::printf(" +%d", id); FW_END_CONSTRUCTOR }
  ~Loud() { FW_START_DESTRUCTOR std::printf(" -%d", id); }
};
struct Pair {
  Loud first, second;
DETHROW_AGGREGATE(first, second) };
struct Row {
  Loud cells[3];
  Loud last;
};

int id_of(const Loud& loud) { return loud.id + 1; }

template <class T> void reference_of_a_known_type() {
  DETHROW_UNUSED const Pair& pair = DETHROW_EXTENDED_AS((const Pair), Pair{DETHROW_VALUE_AS((Loud), 1), 2});
  step();
}

template <class T> void list_of_an_unknown_type() {
  std::initializer_list<T> list = {DETHROW_VALUE(T(1)), T(2)}; DETHROW_GUARD_LIST(list); DETHROW_GUARD(list);
  step();
}

Pair returned_in_place() {
  Pair pair{DETHROW_VALUE_AS((Loud), 1), 2}; DETHROW_GUARD(pair);
  [] { return step(); }();
  return pair;
}

void (*const forms[])() = {
    reference_of_a_known_type<int>,
    list_of_an_unknown_type<Loud>,
    [] {
      [](auto dethrow_parameter_1) { DETHROW_PARAMETERS(dethrow_parameter_1);
        DETHROW_UNUSED const Pair& pair = DETHROW_EXTENDED_AS((const Pair), Pair{DETHROW_VALUE_AS((Loud), 1), 2});
        step();
      }(0);
    },
    [] { returned_in_place(); },
    [] { Row row{{DETHROW_ELEMENT(DETHROW_KEEPING_VALUE_AS((Loud), id_of(DETHROW_KEPT(Loud(10))))), DETHROW_ELEMENT(DETHROW_KEEPING_VALUE_AS((Loud), id_of(DETHROW_KEPT(Loud(20))))), DETHROW_LAST_ELEMENT(3, DETHROW_KEEPING_VALUE_AS((Loud), id_of(DETHROW_KEPT(Loud(30)))))}, Loud(40)}; },
    [] { Row row{{DETHROW_ELEMENT(DETHROW_KEEPING_VALUE_AS((Loud), id_of(DETHROW_KEPT(Loud(10))))) , DETHROW_ELEMENT(DETHROW_VALUE_AS((Loud), {})), DETHROW_LAST_ELEMENT(3, DETHROW_VALUE_AS((Loud), {})) }, Loud(40)}; },
    [] { Pair pairs[2] = {DETHROW_ELEMENT(DETHROW_KEEPING_VALUE_AS((Pair), {DETHROW_VALUE_AS((Loud), id_of(DETHROW_KEPT(Loud(10)))), id_of(DETHROW_KEPT(Loud(20)))})), {DETHROW_KEEPING_VALUE_AS((Loud), id_of(DETHROW_KEPT(Loud(30)))), id_of(DETHROW_TEMPORARY(Loud(40)))}}; },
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
