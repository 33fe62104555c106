// A standard library that was built with exceptions names the unwinder in each of its objects. These definitions keep
// it out of the program. Only a native throw could reach one.
#ifndef DETHROW_LIBRARY_WITHOUT_UNWINDER_HPP
#define DETHROW_LIBRARY_WITHOUT_UNWINDER_HPP
#pragma GCC system_header

#include "../core/exception.hpp"

#if !DETHROW_UNWINDER && defined(__ELF__) && !defined(_LIBCPP_VERSION) && !defined(DETHROW_PROGRAM_REPLACES_UNWINDER)
namespace dethrow {
namespace without_unwinder {

#define DETHROW_STANDS_IN(name, symbol, action)                    \
  inline void name() __asm__(symbol) __attribute__((used)) DETHROW_HIDDEN; \
  inline void name() { action; }

DETHROW_STANDS_IN(allocate, "__cxa_allocate_exception", fatal("dethrow: a native throw needs DETHROW_UNWINDER=1\n"))
DETHROW_STANDS_IN(free, "__cxa_free_exception", __builtin_trap())
DETHROW_STANDS_IN(raise, "__cxa_throw", __builtin_trap())
DETHROW_STANDS_IN(rethrow, "__cxa_rethrow", __builtin_trap())
DETHROW_STANDS_IN(begin_catch, "__cxa_begin_catch", __builtin_trap())
DETHROW_STANDS_IN(end_catch, "__cxa_end_catch", __builtin_trap())
DETHROW_STANDS_IN(call_unexpected, "__cxa_call_unexpected", __builtin_trap())
DETHROW_STANDS_IN(personality, "__gxx_personality_v0", __builtin_trap())
DETHROW_STANDS_IN(verbose_terminate, DETHROW_VERBOSE_TERMINATE, __builtin_abort())
#ifdef __ARM_EABI__
DETHROW_STANDS_IN(end_cleanup, "__cxa_end_cleanup", __builtin_trap())
DETHROW_STANDS_IN(compact_personality_0, "__aeabi_unwind_cpp_pr0", __builtin_trap())
DETHROW_STANDS_IN(compact_personality_1, "__aeabi_unwind_cpp_pr1", __builtin_trap())
#else
DETHROW_STANDS_IN(resume, "_Unwind_Resume", __builtin_trap())
#endif
#undef DETHROW_STANDS_IN

}  // namespace without_unwinder
}  // namespace dethrow

#elif DETHROW_LIBRARY_THROWS && !defined(DETHROW_PROGRAM_REPLACES_UNWINDER)
namespace dethrow {

// The unwinder stays, but a static library's own first terminate handler would link the demangler too.
inline void report_and_abort() __asm__(DETHROW_VERBOSE_TERMINATE) __attribute__((used, cold)) DETHROW_HIDDEN;
inline void report_and_abort() {
  const Exception* const exception = current_exception();
  if (exception && abi::is_cxx(exception) && exception->type) report_uncaught(*exception);
  else DETHROW_PRINT("terminate called without an active exception\n");
  __builtin_abort();
}

}  // namespace dethrow
#endif

#endif
