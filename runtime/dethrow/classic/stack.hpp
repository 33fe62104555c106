// Is an address on the stack? Only the part between here and a try block matters, and the frames know that part.
// So this asks nothing of the operating system, and holds on fibers and in firmware. Stacks grow downwards.
#ifndef DETHROW_STACK_HPP
#define DETHROW_STACK_HPP
#pragma GCC system_header

#include "../core/cleanup.hpp"
#include "../core/positions.hpp"

namespace dethrow {

// Entering a try block only stores `stack_end`. The rest is worked out here, for the frames that come to need it.
inline void note_frames(Context& context) {
  for (dethrow_frame* frame = context.frames; frame && !frame->is_noted; frame = frame->older) {
    frame->is_noted = 1;
    frame->registrations = context.registrations;
    if (!frame->older) context.outermost_end = frame->stack_end;
  }
}

__attribute__((noinline)) inline bool is_between_here_and(const void* end, const void* address) {
  const char* here = static_cast<char*>(__builtin_frame_address(0));
  return contains(here, reinterpret_cast<uintptr_t>(end) - reinterpret_cast<uintptr_t>(here), address);
}

inline bool is_on_stack(const Context& context, const void* address) {
  return moved_from(address) || is_between_here_and(context.outermost_end, address);
}

// Is it a local of the function that has this try block, or of one that it has called?
inline bool is_unwound_by(const dethrow_frame& frame, const void* address) {
  if (moved_from(address)) return stack_position(address) < reinterpret_cast<uintptr_t>(frame.stack_end);
  return is_between_here_and(frame.stack_end, address);
}

}  // namespace dethrow

#endif
