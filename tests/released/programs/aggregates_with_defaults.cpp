// std: c++17
// Aggregates whose braces leave members to their defaults, when each step in turn throws.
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
struct Two { Loud a = DETHROW_AFTER_BASES(0, 1); Loud b = DETHROW_AFTER(a, 2); DETHROW_AGGREGATE(a, b) };
struct Mixed { Loud a; Loud b = DETHROW_AFTER(a, 2); Loud c DETHROW_IF_OMITTED(c, DETHROW_AFTER(b, decltype(c){})); Loud d DETHROW_IF_OMITTED(d, DETHROW_AFTER(c, decltype(d){})); DETHROW_AGGREGATE(a, b, c, d) };
struct Temp { int a = id_of(DETHROW_TEMPORARY(Loud(5))); Loud b = 2; };
struct Nested { Two two; Two pair[2] = { DETHROW_AFTER(two, DETHROW_ELEMENT(DETHROW_VALUE_AS((Two), {}))), DETHROW_ELEMENT(DETHROW_VALUE_AS((Two), {})) }; Loud row[2] DETHROW_IF_OMITTED(row, {DETHROW_AFTER(pair, DETHROW_CLASS_OF(row){})}); DETHROW_AGGREGATE(two, pair, row) };
struct Delegating {
  Loud loud;
  explicit Delegating(int) : loud(DETHROW_AFTER_BASES(0, 3)) { DETHROW_CONSTRUCTOR; step(); FW_END_CONSTRUCTOR }
  Delegating() : Delegating(DETHROW_AFTER_NOTHING(step())) { FW_END_CONSTRUCTOR }
DETHROW_MEMBERS(loud) };
void take(Two dethrow_parameter_1) { DETHROW_PARAMETERS(dethrow_parameter_1); step(); }
void (*const forms[])() = {
  [] { use(DETHROW_TEMPORARY(Temp{})); },
  [] { use(DETHROW_TEMPORARY(Two{})); },
  [] { Two two = DETHROW_BUILD_DEFAULT(two); DETHROW_GUARD(two); step(); },
  [] { use(DETHROW_TEMPORARY(Two{DETHROW_VALUE_AS((Loud), 7)})); },
  [] { Mixed m = DETHROW_BUILD_DEFAULT(m); DETHROW_GUARD(m); step(); },
  [] { use(DETHROW_TEMPORARY(Mixed{})); },
  [] { Two t[2] = {DETHROW_VALUE_AS((Two), {}), {}}; },
  [] { Two (&&t)[2] DETHROW_UNUSED = DETHROW_IN_WINDOW_BRACED(Two[2]); },
  [] { delete[] DETHROW_ADOPT(2, DETHROW_NEW((Two), [2]{})); },
  [] { take(DETHROW_VALUE(Two{})), step(); },
  [] { delete DETHROW_NEW((Mixed), {}), step(); },
  [] { use(DETHROW_TEMPORARY(Nested{ DETHROW_VALUE_AS((Two), {}) })); },
  [] { Nested nested = DETHROW_BUILD_DEFAULT(nested); },
  [] { Delegating (&&array)[2] DETHROW_UNUSED = DETHROW_IN_WINDOW(Delegating[2]); },
  [] { struct { Loud a, b; DETHROW_AGGREGATE(a, b) } one = DETHROW_BUILD_DEFAULT(one); DETHROW_GUARD(one); DETHROW_CLASS_OF(one) *pointer = &one, (&&two)[2] DETHROW_UNUSED = DETHROW_IN_WINDOW(DETHROW_CLASS_OF(one)[2]); step(); },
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
