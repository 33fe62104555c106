// std: c++17
// When a member's destructor throws, the earlier members and the bases are still destroyed, once.
#include <cstdio>
#include "FWExcDef.h"
int loud_id;
struct Quiet {
  int id;
  Quiet(int i) : id(i) { FW_END_CONSTRUCTOR }
  ~Quiet() { FW_START_DESTRUCTOR std::printf("~Quiet %d\n", id); }
};
struct Loud {
  int id;
  Loud(int i) : id(i) { FW_END_CONSTRUCTOR }
  ~Loud() noexcept(false) { FW_START_DESTRUCTOR DETHROW_THROWING_DESTRUCTOR;
    std::printf("~Loud %d\n", id);
    if (id == loud_id) FW_THROW(id);
  }
};
struct Whole : Quiet {
  Quiet first;
  DETHROW_MARK_DESTROYED(Whole, second, Loud) Loud second; DETHROW_MARK_DESTROYING(Whole, second) DETHROW_MARK_DESTROYED(Whole, third, Loud) Loud third; DETHROW_MARK_DESTROYING(Whole, third)
  Quiet last;
  Whole() : Quiet(1), first(2), second(3), third(4), last(5) { FW_END_CONSTRUCTOR }
DETHROW_MEMBERS(first, second, third, last) DETHROW_BASES(Quiet) };

int use(const Whole&) { return 0; }
void take(Whole, int) {}
int risky() { return loud_id < 0 ? DETHROW_IN_PLACE_OF((0), FW_THROW(0)) : 0; }

int main() {
  for (loud_id = 2; loud_id <= 4; ++loud_id) {
    for (int form = 0; form < 3; ++form) {
      FW_TRY {
        Quiet outer(6); DETHROW_GUARD(outer);
        if (form == 0) Whole local;
        if (form == 1) use(DETHROW_TEMPORARY(Whole())), risky();
        if (form == 2) take(DETHROW_VALUE(Whole()), risky());
      } FW_CATCH_BEGIN FW_CATCH(int, id) {
        std::printf("caught %d\n", id);
      } FW_CATCH_END
    }
  }
}
