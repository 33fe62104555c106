// std: c++17
// Delegation, inherited constructors, aggregate defaults and statics, when each step in turn throws.
#include <cstdio>
#include <initializer_list>
#include "FWExcDef.h"
int countdown;
int step() { return --countdown == 0 ? DETHROW_IN_PLACE_OF((countdown), FW_THROW(0)) : countdown; }

struct Loud {
  int id;
  Loud(int i = 0) : id(i) { DETHROW_CONSTRUCTOR; step(), std::printf(" +%d", id); FW_END_CONSTRUCTOR }
  Loud(const Loud& other) : id(other.id + 100) { step(), std::printf(" +%d", id); FW_END_CONSTRUCTOR }
  ~Loud() { FW_START_DESTRUCTOR std::printf(" -%d", id); }
};
int id_of(const Loud& loud) { return loud.id + 1; }
template <class T> void use(const T&) { step(); }
struct Pair { Loud first, second; DETHROW_AGGREGATE(first, second) };
struct Nested { Pair one = Pair{DETHROW_AFTER_BASES(0, DETHROW_VALUE(Loud(1))), Loud(2)}; Pair two = (DETHROW_AFTER(one, step()), DETHROW_BUILD(Pair())); Pair three DETHROW_IF_OMITTED(three, DETHROW_AFTER(two, decltype(three)())); Pair four = Pair{ DETHROW_AFTER(three, DETHROW_VALUE_AS((Loud), {})), {} }; DETHROW_AGGREGATE(one, two, three, four) };
struct Marked {
  Loud first; DETHROW_MARK(Marked, first) Loud second; DETHROW_MARK_END(Marked, decltype(first), decltype(second))
  explicit Marked(int) { FW_END_CONSTRUCTOR }
  Marked() : Marked(DETHROW_AFTER_NOTHING(step())) { FW_END_CONSTRUCTOR }
DETHROW_MEMBERS(first, second) };
template <class T> struct Heir : T {
  using T::T;
  DETHROW_MARK_START(Heir, T) Loud own; DETHROW_MARK_END(Heir, T, decltype(own))
DETHROW_MEMBERS(own) DETHROW_MAYBE_POLYMORPHIC(T) };
struct Root { Loud loud = 1; };
struct Left : virtual Root { DETHROW_BASES(Root) };
struct Right : virtual Root {
  Right(Loud dethrow_parameter_1, int) { DETHROW_CONSTRUCTOR; DETHROW_CONSTRUCTOR_PARAMETERS(dethrow_parameter_1); step(); FW_END_CONSTRUCTOR }
DETHROW_BASES(Root) };
struct Both : Left, Right {
  Both() : Right(DETHROW_AFTER_BASES(1, DETHROW_VALUE(Loud(5))), DETHROW_AFTER_BASES(1, step())) { FW_END_CONSTRUCTOR }
DETHROW_BASES(Left, Right) };
int count(std::initializer_list<Loud>) { return 7; }

void (*const forms[])() = {
    [] { use(DETHROW_TEMPORARY(Nested{})); },
    [] { Nested nested = DETHROW_BUILD_DEFAULT(nested); },
    [] { Marked (&&array)[2] DETHROW_UNUSED = DETHROW_IN_WINDOW(Marked[2]); },
    [] { Heir<Loud> heir(3); },
    [] { Pair array[2] = {DETHROW_VALUE(DETHROW_BUILD(Pair())), DETHROW_BUILD(Pair())}; },
    [] { Both both; },
    [] { Loud array[2] = {DETHROW_ELEMENT(DETHROW_WITHIN(array, DETHROW_LANDED_AS((Loud), count(DETHROW_LIST((Loud), DETHROW_ITEM(Loud(1))))))), Loud(2)}; },
    [] { static Pair once = DETHROW_BUILD_DEFAULT(once); },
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
