// Is an address on the stack? Only the part between here and a try block matters, and the frames know that part.
// So this asks nothing of the operating system, and holds on fibers and in firmware. Stacks grow downwards.
#ifndef DETHROW_STACK_HPP
#define DETHROW_STACK_HPP
#pragma GCC system_header

#include "../core/cleanup.hpp"

namespace dethrow {

#if DETHROW_HOSTED && defined(__ELF__)
namespace system {
#define DETHROW_IF_LINKED(name) __asm__(name) __attribute__((weak, visibility("default")))
void* current_fake_stack() DETHROW_IF_LINKED("__asan_get_current_fake_stack");
void* real_stack_address(void*, void*, void**, void**) DETHROW_IF_LINKED("__asan_addr_is_in_fake_stack");
#undef DETHROW_IF_LINKED
}  // namespace system

// For a local that AddressSanitizer has moved off the stack, where its function is; otherwise null.
inline const void* moved_from(const void* address) {
  if (!system::real_stack_address) return nullptr;
  return system::real_stack_address(system::current_fake_stack(), erase(address), nullptr, nullptr);
}
#else
constexpr const void* moved_from(const void*) { return nullptr; }
#endif

inline uintptr_t stack_position(const void* address) {
  const void* real = moved_from(address);
  return reinterpret_cast<uintptr_t>(real ? real : address);
}

inline bool is_noted(const dethrow_frame& frame) { return !frame.stack_end; }

// Entering a try block only stores `stack_end`. The rest is worked out here, for the frames that come to need it.
inline void note_frames(const Context& context) {
  void* outermost = nullptr;
  for (const dethrow_frame* frame = context.frames; frame; frame = frame->older) {
    outermost = is_noted(*frame) ? frame->noted.outermost_end : frame->stack_end;
    if (is_noted(*frame)) break;
  }
  for (dethrow_frame* frame = context.frames; frame && !is_noted(*frame); frame = frame->older) {
    frame->noted.stack_end = frame->stack_end;
    frame->noted.outermost_end = outermost;
    frame->noted.registrations = context.registrations;
    frame->stack_end = nullptr;
  }
}

__attribute__((noinline)) inline bool is_between_here_and(const void* end, const void* address) {
  const char* here = static_cast<char*>(__builtin_frame_address(0));
  return contains(here, reinterpret_cast<uintptr_t>(end) - reinterpret_cast<uintptr_t>(here), address);
}

inline bool is_on_stack(const dethrow_frame& innermost, const void* address) {
  return moved_from(address) || is_between_here_and(innermost.noted.outermost_end, address);
}

// Is it a local of the function that has this try block, or of one that it has called?
inline bool is_unwound_by(const dethrow_frame& frame, const void* address) {
  if (moved_from(address)) return stack_position(address) <= stack_position(&frame);
  return is_between_here_and(frame.noted.stack_end, address);
}

}  // namespace dethrow

#endif
