// at() throws through a compiled function, and the search for compiled handlers costs as much as a native throw.
// Where at() is inlined into the function that has the try block, no compiled handler can lie between the two.
#ifndef DETHROW_LIBRARY_RANGE_CHECKS_HPP
#define DETHROW_LIBRARY_RANGE_CHECKS_HPP
#pragma GCC system_header

#include "../core/cleanup.hpp"

#if DETHROW_LIBRARY_THROWS
namespace dethrow {
namespace abi {

#define DETHROW_LIBRARY_SYMBOL(name) __asm__(name) __attribute__((visibility("default")))
DETHROW_NORETURN void throw_out_of_range(const char*, ...) DETHROW_LIBRARY_SYMBOL("_ZSt24__throw_out_of_range_fmtPKcz");
extern const Type out_of_range DETHROW_LIBRARY_SYMBOL("_ZTISt12out_of_range");
#undef DETHROW_LIBRARY_SYMBOL

// Its entry announces the throw, and holds the type: building the message may throw something else first.
struct RangeCheck {
  static void run(Entry*, Unwinding*) {}
  static const Action& announces() { return ActionFor<RangeCheck, 0, DETHROW_KIND_OWNER>::value; }

  static bool announced(const Type* type) {
    const Entry* newest = DETHROW_CONTEXT()->cleanups;
    return newest && newest->action == &announces() && newest->object == type;
  }

  template <class... A>
  DETHROW_NORETURN DETHROW_COLD static void fail(void* stack_end, const char* format, A... values) {
    const dethrow_frame* frame = DETHROW_CONTEXT()->frames;
    Entry entry;
    if (frame && frame->stack_end == stack_end) link(entry, announces(), &out_of_range);
    throw_out_of_range(format, values...);
  }
};

}  // namespace abi
}  // namespace dethrow
#endif

#endif
