// std: c++20
// Objects that loops, bindings and empty braces make, when each step in turn throws.
#include <cstdio>
#include <initializer_list>
#include "FWExcDef.h"
int countdown;
int step() { return --countdown == 0 ? DETHROW_IN_PLACE_OF((countdown), FW_THROW(0)) : countdown; }

struct Loud {
  int id;
  Loud(int i) : id(i) { step(), std::printf(" +%d", id); FW_END_CONSTRUCTOR }
  Loud(const Loud& other) : id(other.id + 100) { DETHROW_CONSTRUCTOR; step(), std::printf(" +%d", id); FW_END_CONSTRUCTOR }
  ~Loud() { FW_START_DESTRUCTOR std::printf(" -%d", id); }
  explicit operator bool() const { return step(), id < 4; }
};

void condition() {
  { int i = 0; for (bool dethrow_again_loud = true; dethrow_again_loud;) { Loud loud = Loud(++i); DETHROW_GUARD(loud); if (loud) {} else break; for (dethrow_again_loud = false; !dethrow_again_loud; void(dethrow_again_loud = true) ) {
    if (i == 1) continue;
    step();
  } } }
}

void condition_and_break() {
  { int i = 0; for (bool dethrow_again_loud = true; dethrow_again_loud;) { Loud loud = Loud(++i); DETHROW_GUARD(loud); if (loud) {} else break; for (dethrow_again_loud = false; !dethrow_again_loud; void(dethrow_again_loud = true) ) {
    if (step(), i == 2) break;
  } } }
  step();
}

void list_after_init_statement() {
  { Loud first(1); DETHROW_GUARD(first);  auto&& dethrow_list_each = {DETHROW_VALUE(Loud(2)), Loud(3)}; DETHROW_GUARD_LIST(dethrow_list_each); for (const Loud& each : dethrow_list_each) step(), (void)each; }
}

void copied_array() {
  Loud original[2] = {DETHROW_VALUE_AS((Loud), 1), 2}; DETHROW_GUARD(original);
  auto  DETHROW_BIND_COPY((first, second), original);
  std::printf(" (%d %d)", first.id, second.id);
  step();
}

void unnamed_struct() {
  struct {
    Loud first{DETHROW_AFTER_BASES(0, 1)}, second{DETHROW_AFTER(first, 2)};
  DETHROW_AGGREGATE(first, second) } both = DETHROW_BUILD_DEFAULT(both); DETHROW_GUARD(both);
  step();
}

struct Pair {
  Loud first = DETHROW_AFTER_BASES(0, 1), second = DETHROW_AFTER(first, 2);
DETHROW_AGGREGATE(first, second) };

void copied_element() {
  Pair (&&pairs)[1] = DETHROW_IN_WINDOW(Pair[1]);
  for (auto&& dethrow_element_pair : pairs) { const Pair pair = DETHROW_BUILD_COPY(dethrow_element_pair); DETHROW_GUARD(pair); std::printf(" (%d)", pair.first.id); }
  for (auto&& dethrow_element_first_second : pairs) { auto dethrow_first_second = DETHROW_BUILD_COPY(dethrow_element_first_second); DETHROW_GUARD(dethrow_first_second); DETHROW_UNUSED auto&& [first, second] = DETHROW_MOVE(dethrow_first_second);
    std::printf(" (%d)", second.id), step();
  }
  [](auto& range) {
    for (auto&& dethrow_element_first_second : range) { auto dethrow_first_second = DETHROW_BUILD_COPY(dethrow_element_first_second); DETHROW_GUARD(dethrow_first_second); DETHROW_UNUSED auto&& [first, second] = DETHROW_MOVE(dethrow_first_second); step(); }
  }(pairs);
}

struct Numbered : Loud {
  Numbered() : Loud(DETHROW_AFTER_BASES(0, 7)) { FW_END_CONSTRUCTOR }
DETHROW_BASES(Loud) };
struct Inner {
  Numbered first, second;
DETHROW_AGGREGATE(first, second) };
struct Outer {
  Inner only;
DETHROW_AGGREGATE(only) };
struct Outermost {
  Outer only;
DETHROW_AGGREGATE(only) };

void omitted_at_depth() {
  Outer outer = Outer{ DETHROW_VALUE_AS((Inner), {}) }; DETHROW_GUARD(outer);
  Outermost outermost{ DETHROW_VALUE_AS((Outer), {}) }; DETHROW_GUARD(outermost);
  delete DETHROW_NEW((Outermost), {});
  struct Row {
    Loud head;
    Numbered rest[2];
  } row{DETHROW_VALUE_AS((Loud), 1) , {DETHROW_ELEMENT(DETHROW_VALUE_AS((Numbered), {})), DETHROW_LAST_ELEMENT(2, DETHROW_VALUE_AS((Numbered), {}))} };
}

int main() {
  for (auto form : {condition, condition_and_break, list_after_init_statement, copied_array, unnamed_struct,
                    copied_element, omitted_at_depth}) {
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
