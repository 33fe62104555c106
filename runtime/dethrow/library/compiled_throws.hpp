// Our personality routine, through which the unwinder serves translated frames: for what compiled code throws, and for
// what we throw through compiled code. Each function that has a try block, an entry or a barrier names it in its unwind
// tables. It replaces no symbol, so it works however a program is linked or loaded.
//
// It takes a whole run of translated frames at once, up to the next compiled frame, whose landing pad would overwrite
// them. So one frame of the run is enough to reach it.
#ifndef DETHROW_LIBRARY_COMPILED_THROWS_HPP
#define DETHROW_LIBRARY_COMPILED_THROWS_HPP
#pragma GCC system_header

#include "../core/exception.hpp"
#include "../port/sanitizer_calls.hpp"

#if DETHROW_LIBRARY_THROWS
namespace dethrow {
namespace abi {

enum { search_phase = 1, forced = 8 };
enum { no_handler_may_run = 3, handler_found = 6, continue_unwinding = 8 };

void* actions_of(UnwinderFrame*) DETHROW_ABI_SYMBOL("_Unwind_GetLanguageSpecificData");
void call_unexpected(void*) DETHROW_ABI_SYMBOL("__cxa_call_unexpected");

// The library's routine, taken from a function that has a handler: a program that names it is said to use exceptions.
inline Personality compiled_personality() {
  const uintptr_t function = reinterpret_cast<uintptr_t>(&call_unexpected);
  return reinterpret_cast<Personality>(read_frame_rule(function).personality);
}

DETHROW_INLINE Unwinding unwinding_for(Exception* exception) {
  Unwinding unwinding = {};
  unwinding.exception = exception;
  return unwinding;
}

inline bool jumps_on_the_way(const Context& context, const Entry* last) {
  for (const Entry* entry = context.cleanups; entry != last; entry = entry->older)
    if (entry->action->kind == DETHROW_KIND_BLOCK) return true;
  return false;
}

// Leaves the translated frames below `limit`. False if that cannot be done, and the unwinder resumed afterwards.
DETHROW_COLD inline bool leave_frames_below(uintptr_t limit, Exception* exception) {
  Context* const context = DETHROW_CONTEXT();
  const DeadStack dead(limit);
  dethrow_frame stop = {};
  stop.older = dead.newest_live_frame(*context);
  stop.cleanups = dead.newest_live_entry(*context);
  stop.barriers = context->barriers;
  if (jumps_on_the_way(*context, stop.cleanups)) return false;
  if (context->objects) context->objects->functions->note_below(limit, &stop);
  Unwinding unwinding = unwinding_for(exception);
  unwinding.target = &stop;
  dethrow_run_cleanups(context, &unwinding);
  context->frames = stop.older;
  return true;
}

inline uintptr_t end_of_frame(UnwinderFrame* frame) {
  struct Search {
    uintptr_t start, end;
    static int step(UnwinderFrame* each, void* argument) {
      Search& search = *static_cast<Search*>(argument);
      return (search.end = stack_of(each)) > search.start;
    }
  } search = {stack_of(frame), 0};
  backtrace(&Search::step, &search);
  return search.end;
}

// Enters the first handler below `limit` that takes the end of a thread. It returns if there is none.
DETHROW_COLD inline void offer_thread_end(Context* context, UnwindHeader* unwind, uintptr_t limit) {
  if (!context->frames || stack_position(context->frames) >= limit) return;
  Exception* const exception = ThreadEnd::make();
  Unwinding unwinding = unwinding_for(exception);
  dethrow_frame* const target = unwinding.target = dethrow_search(context, &unwinding);
  if (!target || stack_position(target) >= limit) return end_exception(0, &exception->unwind);
  ThreadEnd::in(exception).unwind = unwind;
  // It counts as uncaught only once it has been rethrown, but the start of any handler takes one off.
  dethrow_run_cleanups(context, &unwinding);
  ++uncaught_count(context);
  dethrow_unwind(context, &unwinding);
}

// A function with landing pads of its own is the library's to serve, unless our handler is in it. Those pads end its
// entries if its unit was built with exceptions, but not if link-time optimisation put translated code into it.
DETHROW_COLD DETHROW_HIDDEN inline int serve_unwinder(int version, int actions, unsigned long long language, void* unwind,
                                                      UnwinderFrame* frame, bool pads_end_entries) {
  Context* const context = DETHROW_CONTEXT();
  if (version == asks_for_context) return unwind == context ? 0 : has_other_context;
  Exception* const exception = exception_of(static_cast<UnwindHeader*>(unwind));
  const bool is_forced = actions & forced;
  if (!is_forced && is_cxx(exception) && is_fatal(exception)) return no_handler_may_run;
  Unwinding unwinding = unwinding_for(exception);
  dethrow_frame* const target = !is_forced && is_cxx(exception) ? dethrow_search(context, &unwinding) : nullptr;
  // pthread_exit and pthread_cancel go frame by frame, since C's cleanup handlers may lie between any two.
  const uintptr_t end = target ? stack_position(target) : is_forced ? end_of_frame(frame) : barrier_position(*context);
  if (is_forced) offer_thread_end(context, &exception->unwind, end);
  const uintptr_t compiled = first_compiled_frame(frame, end);

  if (actions_of(frame) && (compiled || !target)) {
    if (!pads_end_entries && !(actions & search_phase)) leave_frames_below(end_of_frame(frame), exception);
    const Personality theirs = compiled_personality();
    return theirs ? theirs(version, actions, language, unwind, frame) : no_handler_may_run;
  }
  if (actions & search_phase) {
    if (compiled) return continue_unwinding;
    return target ? handler_found : end == nowhere ? continue_unwinding : no_handler_may_run;
  }
  if ((compiled || !target) && leave_frames_below(compiled ? compiled : end, exception)) {
    if (compiled) end_calls_below(compiled, frame);
    return continue_unwinding;
  }
  if (!target) fatal("dethrow: a throw cannot leave C's cleanup block for compiled code\n");
  exceptions_of(context);
  unwinding.target = target;
  dethrow_unwind(context, &unwinding);
}

#ifdef __cpp_exceptions
extern "C" DETHROW_HIDDEN __attribute__((used)) inline int dethrow_personality_with_exceptions(
    int version, int actions, unsigned long long language, void* unwind, UnwinderFrame* frame) {
  return serve_unwinder(version, actions, language, unwind, frame, true);
}
#else
extern "C" DETHROW_HIDDEN __attribute__((used)) inline int dethrow_personality(
    int version, int actions, unsigned long long language, void* unwind, UnwinderFrame* frame) {
  return serve_unwinder(version, actions, language, unwind, frame, false);
}
#endif

}  // namespace abi
}  // namespace dethrow
#endif

#endif
