// std: c++17
// An array's other elements outlive a destructor that throws, and a destructor's handlers run after its parts end.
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
struct Handling : Quiet {
  Quiet member;
  Handling() : Quiet(1), member(2) { FW_END_CONSTRUCTOR }
  ~Handling() noexcept(false) { DETHROW_DESTRUCTOR_TRY; FW_TRY { FW_START_DESTRUCTOR DETHROW_THROWING_DESTRUCTOR;
    if (loud_id == 3) FW_THROW(loud_id);
  } FW_CATCH_BEGIN FW_CATCH_NO_INSTANCE(int) {
    std::puts("handler");
  FW_THROW_SAME(); } FW_CATCH_END }
DETHROW_MEMBERS(member) DETHROW_BASES(Quiet) };

int main() {
  for (loud_id = 1; loud_id <= 4; ++loud_id) {
    for (int form = 0; form < 2; ++form) {
      FW_TRY {
        Quiet outer(6); DETHROW_GUARD(outer);
        if (form == 0) {
          DETHROW_REMAINS(array); Loud array[3] = {1, 2, 3}; DETHROW_WATCH_REMAINS(array);
        } else {
          Handling handling;
        }
      } FW_CATCH_BEGIN FW_CATCH(int, id) {
        std::printf("caught %d\n", id);
      } FW_CATCH_END
    }
  }
}
