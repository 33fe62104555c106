// ThreadSanitizer keeps its own stack of calls. A landing pad or a longjmp tells it which have ended, but a translated
// frame that the unwinder leaves for a compiled handler has neither, and that stack would overflow.
#ifndef DETHROW_PORT_SANITIZER_CALLS_HPP
#define DETHROW_PORT_SANITIZER_CALLS_HPP
#pragma GCC system_header

#include "imports.hpp"
#include "stack_walk.hpp"

#if DETHROW_LIBRARY_THROWS
namespace dethrow {
namespace abi {

#if defined(__SANITIZE_THREAD__) || DETHROW_HAS_FEATURE(thread_sanitizer)
void end_sanitizer_call() DETHROW_ABI_SYMBOL("__tsan_func_exit");

// Counts the run of frames that ends at `limit`, if `asking` is the first of them to name our personality routine.
// Those of this module are taken to be instrumented, as this unit is.
struct EndedCalls {
  uintptr_t asking, limit;
  bool has_passed_unwinder, was_asked_before;
  unsigned count;

  static int step(UnwinderFrame* frame, void* argument) {
    EndedCalls& calls = *static_cast<EndedCalls*>(argument);
    if (stack_of(frame) >= calls.limit) return 1;
    const FrameRule rule = read_frame_rule(code_of(frame) - 1);
    const bool is_here = are_in_one_module(reinterpret_cast<void*>(code_of(frame)), dethrow_call_sites);
    if (rule.has_actions) calls.count = calls.was_asked_before = 0;
    else if (!is_here) calls.has_passed_unwinder = true;
    else if (calls.has_passed_unwinder) {
      calls.was_asked_before |= rule.personality && stack_of(frame) < calls.asking;
      ++calls.count;
    }
    return 0;
  }
};

inline void end_calls_below(uintptr_t limit, UnwinderFrame* asking) {
  EndedCalls calls = {stack_of(asking), limit, false, false, 0};
  backtrace(&EndedCalls::step, &calls);
  while (!calls.was_asked_before && calls.count--) end_sanitizer_call();
}
#else
DETHROW_INLINE void end_calls_below(uintptr_t, UnwinderFrame*) {}
#endif

}  // namespace abi
}  // namespace dethrow
#endif

#endif
