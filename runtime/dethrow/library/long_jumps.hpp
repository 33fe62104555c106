// A longjmp may leave try blocks, handlers and noexcept functions, whose records would then lie in dead stack. So the
// runtime defines longjmp and its kin, forgets those records, and passes the jump on to the C library.
#ifndef DETHROW_LIBRARY_LONG_JUMPS_HPP
#define DETHROW_LIBRARY_LONG_JUMPS_HPP
#pragma GCC system_header

#include "../core/exception.hpp"
#include "../port/imports.hpp"
#include "../port/jump_buffer.hpp"

#if DETHROW_WATCHES_LONGJMP
namespace dethrow {
namespace long_jumps {

typedef void (*Jump)(const JumpBuffer*, int);
constexpr int count = 4;
constexpr const char* name(int which) {
  return which == 0 ? "longjmp" : which == 1 ? "_longjmp" : which == 2 ? "siglongjmp" : "__longjmp_chk";
}

struct SignalStack {
  void* start;
  int flags;
  size_t size;
};
int signal_stack(const SignalStack* next, SignalStack* current) DETHROW_ABI_SYMBOL("sigaltstack");
int set_signal_mask(int how, const unsigned long* mask, unsigned long* old) DETHROW_ABI_SYMBOL("sigprocmask");
// Only a static C library has the first, and our definitions keep its own out of the link. The second serves a version
// before 2.34, in a program without libdl.
void restore_registers(const JumpBuffer*, int) __asm__("__longjmp") DETHROW_IN_MODULE;
void inner_jump(const JumpBuffer*, int) DETHROW_ABI_SYMBOL("__libc_siglongjmp") __attribute__((weak));

inline void static_jump(const JumpBuffer* buffer, int value) {
  enum { replace_mask = 2 };
  if (buffer->has_mask) set_signal_mask(replace_mask, buffer->mask, nullptr);
  restore_registers(buffer, value ? value : 1);
}

// Each stack of records goes back to `noted`, if only records of the function that called setjmp lie above that.
inline void return_to(const AtSetjmp& noted, const DeadStack& function, Context& context) {
  dethrow_frame* frame = context.frames;
  while (frame && frame != noted.frames && function.holds(stack_position(frame))) frame = frame->older;
  Entry* entry = context.cleanups;
  while (entry && entry != noted.cleanups && function.holds(*entry)) entry = entry->older;
  dethrow_barriers barriers = context.barriers;
  while (barriers && barriers != noted.barriers && function.holds(stack_position(reinterpret_cast<void*>(barriers))))
    barriers = *reinterpret_cast<dethrow_barriers*>(barriers);
  if (frame != noted.frames || entry != noted.cleanups || barriers != noted.barriers) return;
  context.frames = frame;
  context.cleanups = entry;
  context.barriers = barriers;
}

// As in a native build, nothing is destroyed, not even the exception of a handler that is left.
DETHROW_COLD DETHROW_HIDDEN inline void forget_what_is_left(const JumpBuffer& buffer) {
  Context& context = *DETHROW_CONTEXT();
  if (!context.frames && !context.cleanups && !context.barriers) return;
  constexpr uintptr_t largest_stack = 1 << 28;
  const uintptr_t here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)), target = buffer.target();
  const bool changes_stack = target - here > largest_stack;
  SignalStack current = {};
  if (changes_stack && (signal_stack(nullptr, &current) || !(current.flags & 1))) return;  // To another fiber.

  DETHROW_UNUSED Entry* const newest = context.cleanups;
  const DeadStack dead(target, changes_stack);
  context.frames = dead.newest_live_frame(context);
  context.cleanups = dead.newest_live_entry(context);
  while (context.barriers && dead.holds(barrier_position(context)))
    context.barriers = *reinterpret_cast<dethrow_barriers*>(context.barriers);
  if (!changes_stack) disown(reinterpret_cast<void*>(here), target - here);

  if (context.has_noted_setjmp) {
    const uintptr_t end = reinterpret_cast<uintptr_t>(buffer.noted.stack_end);
    if (end - target < largest_stack) return_to(buffer.noted, DeadStack(end, changes_stack), context);
  }
#if !DETHROW_LIBRARY_THROWS
  for (Entry* entry = newest; entry != context.cleanups; entry = entry->older)
    if (entry == context.caught) context.caught = static_cast<Caught*>(entry)->outer;
#endif
}

// The shared libraries that redirect the host's jumps may each have a context of their own.
enum Message { jumps, watcher_has_gone };
enum { note_kind = 2 };
typedef void (*Listener)(Message, const JumpBuffer*);

DETHROW_HIDDEN inline void tell_libraries(Message message, const JumpBuffer* buffer) {
  each_module([=](const Module& module) -> bool {
    if (const Listener listener = reinterpret_cast<Listener>(erase(module.noted(note_kind)))) listener(message, buffer);
    return false;
  });
}

// ThreadSanitizer would wait for ever for these functions to return.
#if DETHROW_HAS_FEATURE(thread_sanitizer) && __has_attribute(disable_sanitizer_instrumentation)
#define DETHROW_UNSEEN __attribute__((disable_sanitizer_instrumentation))
#else
#define DETHROW_UNSEEN
#endif

extern "C" {
DETHROW_IN_MODULE Jump dethrow_next_jump[count];
}

DETHROW_HIDDEN __attribute__((constructor(101))) inline void find_next_jumps() {
  for (int which = 0; which < count && !dethrow_next_jump[count - 1]; ++which) {
    const Jump found =
        restore_registers ? &static_jump : reinterpret_cast<Jump>(find_symbol(later_modules(), name(which)));
    dethrow_next_jump[which] = found ? found : &inner_jump;
  }
}

DETHROW_HIDDEN DETHROW_NORETURN DETHROW_UNSEEN __attribute__((noinline)) inline void pass_on(const JumpBuffer* buffer,
                                                                                             int value, int which) {
  forget_what_is_left(*buffer);
  if (!dethrow_next_jump[which]) find_next_jumps();
  dethrow_next_jump[which](buffer, value);
  __builtin_unreachable();
}

#define DETHROW_REPLACES(function, symbol, which)                                                        \
  inline void function(const JumpBuffer*, int) DETHROW_ABI_SYMBOL(symbol) __attribute__((used, noreturn)); \
  inline void function(const JumpBuffer* buffer, int value) { pass_on(buffer, value, which); }
DETHROW_REPLACES(plain_jump, "longjmp", 0)
DETHROW_REPLACES(quick_jump, "_longjmp", 1)
DETHROW_REPLACES(signal_jump, "siglongjmp", 2)
DETHROW_REPLACES(checked_jump, "__longjmp_chk", 3)
#undef DETHROW_REPLACES

#if DETHROW_HAS_FEATURE(address_sanitizer) || DETHROW_HAS_FEATURE(thread_sanitizer)
// Clang links a sanitizer's definitions ahead of ours. They pass the jump on through these pointers.
extern Jump after_sanitizer_0 __asm__("_ZN14__interception12real_longjmpE") DETHROW_IN_MODULE;
extern Jump after_sanitizer_1 __asm__("_ZN14__interception13real__longjmpE") DETHROW_IN_MODULE;
extern Jump after_sanitizer_2 __asm__("_ZN14__interception15real_siglongjmpE") DETHROW_IN_MODULE;
extern Jump after_sanitizer_3 __asm__("_ZN14__interception18real___longjmp_chkE") DETHROW_IN_MODULE;

template <int Which> DETHROW_UNSEEN void from_sanitizer(const JumpBuffer* buffer, int value) {
  pass_on(buffer, value, Which);
}

DETHROW_HIDDEN __attribute__((constructor(102))) inline void follow_sanitizer() {
  if (&after_sanitizer_0) after_sanitizer_0 = &from_sanitizer<0>;
  if (&after_sanitizer_1) after_sanitizer_1 = &from_sanitizer<1>;
  if (&after_sanitizer_2) after_sanitizer_2 = &from_sanitizer<2>;
  if (&after_sanitizer_3) after_sanitizer_3 = &from_sanitizer<3>;
}
#endif
#undef DETHROW_UNSEEN

#if defined(__PIC__) && !defined(__PIE__)
// A plugin comes after the C library, so its definitions replace nothing. It changes the loaded modules' imports
// instead, for as long as it is loaded.
struct Redirection {
  bool is_active;
  Jump first[count];  // What those imports stand for.
};

extern "C" {
DETHROW_IN_MODULE Redirection dethrow_redirection;
}

template <int Which> DETHROW_HIDDEN void redirected(const JumpBuffer* buffer, int value) {
  tell_libraries(jumps, buffer);
  dethrow_redirection.first[Which](buffer, value);
}

DETHROW_HIDDEN inline void set_imports(bool to_ours) {
  const Jump ours[count] = {&redirected<0>, &redirected<1>, &redirected<2>, &redirected<3>};
  each_import([&](const char* symbol, void* current) -> void* {
    for (int which = 0; which < count; ++which) {
      if (__builtin_strcmp(symbol, name(which))) continue;
      if (to_ours) return reinterpret_cast<void*>(ours[which]);
      if (current == reinterpret_cast<void*>(ours[which]))
        return reinterpret_cast<void*>(dethrow_redirection.first[which]);
    }
    return current;
  });
}

DETHROW_HIDDEN __attribute__((used, noinline)) inline void listen(Message message, const JumpBuffer* buffer) {
  DETHROW_NOTE(note_kind, &listen);
  if (!dethrow_redirection.is_active) return;
  if (message == jumps) forget_what_is_left(*buffer);
  else set_imports(true);
}

// Each unit of the library calls these two.
DETHROW_HIDDEN __attribute__((constructor(102))) inline void start_redirecting() {
  if (dethrow_redirection.first[0]) return;
  for (int which = 0; which < count; ++which)
    dethrow_redirection.first[which] = reinterpret_cast<Jump>(find_symbol(whole_program(), name(which)));
  // The module that holds our shared data has our context too.
  void* const first = reinterpret_cast<void*>(dethrow_redirection.first[0]);
  dethrow_redirection.is_active = first && !are_in_one_module(first, dethrow_blocks_v1);
  if (dethrow_redirection.is_active) set_imports(true);
}

DETHROW_HIDDEN __attribute__((destructor(102))) inline void stop_redirecting() {
  if (!dethrow_redirection.is_active) return;
  dethrow_redirection.is_active = false;
  set_imports(false);
  tell_libraries(watcher_has_gone, nullptr);
}
#endif

}  // namespace long_jumps
}  // namespace dethrow
#endif

#endif
