// Hand-written code. GCC moves the call that throws into a function of its own.
#include "FWExcDef.h"

[[noreturn, gnu::cold]] void fail_in_library() __asm__("_ZSt16__throw_bad_castv");

int main(int count, char**) {
  FW_TRY {
    if (count < 5) fail_in_library();
  } FW_CATCH_BEGIN FW_CATCH_EVERYTHING() {
    return 0;
  } FW_CATCH_END
  return 1;
}
