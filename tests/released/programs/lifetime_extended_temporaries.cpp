// std: c++11
// A temporary bound to a local reference is unwound in the position of that reference.
#include <cstdio>
#include "FWExcDef.h"
struct Base {
  int id;
  explicit Base(int i) : id(i) { FW_END_CONSTRUCTOR }
  ~Base() { FW_START_DESTRUCTOR std::printf("~Base %d\n", id); }
};
struct Derived : Base {
  explicit Derived(int i) : Base(i) { FW_END_CONSTRUCTOR }
  ~Derived() { FW_START_DESTRUCTOR std::printf("~Derived %d\n", id); }
DETHROW_BASES(Base) };

void run() {
  Base first(1); DETHROW_GUARD(first);
  const Base& sliced_view = DETHROW_EXTENDED(Derived(2));
  Base third(3); DETHROW_GUARD(third);
  Base&& movable = Base(4); DETHROW_GUARD_REFERENT(movable);
  const Base& alias = first;
  FW_THROW(sliced_view.id + movable.id + alias.id);
}

int main() {
  FW_TRY {
    run();
  } FW_CATCH_BEGIN FW_CATCH(int, sum) {
    std::printf("sum %d\n", sum);
  } FW_CATCH_END
}
