// std: c++20
// A nested default, a list in a condition and in a template's loop, and an inner block's result.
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
int id_of(const Loud& loud) { return loud.id + 1; }
template <class T> void use(const T&) { step(); }
struct Pair { Loud first, second; DETHROW_AGGREGATE(first, second) };
struct Filled { Loud head; Pair pair = Pair{DETHROW_AFTER(head, DETHROW_VALUE(Loud(1))), Loud(2)}; Loud tail DETHROW_IF_OMITTED(tail, DETHROW_AFTER(pair, decltype(tail){})); DETHROW_AGGREGATE(head, pair, tail) };
struct Bag {
  Bag(std::initializer_list<Loud>) { step(); }
  explicit operator bool() const { return true; }
};

Pair result_of_an_inner_block(bool is_wanted) {
  if (is_wanted) {
    Pair pair{DETHROW_VALUE_AS((Loud), 1), 2}; DETHROW_GUARD(pair);
    return DETHROW_RESULT(pair);
  }
  return { DETHROW_VALUE_AS((Loud), {}), {} };
}

template <class T> void list_after_init_statement() {
  { Loud first(1); DETHROW_GUARD(first);  auto&& dethrow_list_each = std::initializer_list<T>{DETHROW_VALUE(T(2)), T(3)}; DETHROW_GUARD_LIST(dethrow_list_each); for (const T& each : dethrow_list_each) use(each); }
}

void (*const forms[])() = {
    [] { use(DETHROW_TEMPORARY(Filled{DETHROW_VALUE(Loud(7))})); },
    [] { if (Bag bag = Bag(DETHROW_LIST((Loud), DETHROW_ITEM(Loud(1)), DETHROW_ITEM(Loud(2))))) step(); },
    [] { result_of_an_inner_block(true); },
    list_after_init_statement<Loud>,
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
