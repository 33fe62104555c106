// Where on the machine's stack a try block, a barrier or an entry belongs. An unwinder and a longjmp know only that.
// Stacks grow downwards, and any address within a function's frame serves as its position.
#ifndef DETHROW_POSITIONS_HPP
#define DETHROW_POSITIONS_HPP
#pragma GCC system_header

#include "../context.h"
#include "storage.hpp"

namespace dethrow {

#if DETHROW_ELF_MODULES
namespace system {
#define DETHROW_IF_LINKED(name) DETHROW_ABI_SYMBOL(name) __attribute__((weak))
void* current_fake_stack() DETHROW_IF_LINKED("__asan_get_current_fake_stack");
void* real_stack_address(void*, void*, void**, void**) DETHROW_IF_LINKED("__asan_addr_is_in_fake_stack");
uintptr_t this_thread() DETHROW_IF_LINKED("pthread_self");
#undef DETHROW_IF_LINKED
}  // namespace system

// For a local that AddressSanitizer has moved off the stack, where its function is; otherwise null.
// The sanitizer names the frame of its own allocator, which lies two words below.
DETHROW_COLD inline const void* ask_sanitizer(const void* address) {
  void* const below = system::real_stack_address(system::current_fake_stack(), erase(address), nullptr, nullptr);
  return below ? static_cast<void**>(below) + 2 : nullptr;
}

DETHROW_INLINE const void* moved_from(const void* address) {
  return DETHROW_UNLIKELY(system::real_stack_address) ? ask_sanitizer(address) : nullptr;
}
#else
constexpr const void* moved_from(const void*) { return nullptr; }
#endif

DETHROW_INLINE uintptr_t stack_position(const void* address) {
  const void* real = moved_from(address);
  return reinterpret_cast<uintptr_t>(real ? real : address);
}

// An entry that is not on the stack has its position just before it. In a block, that word is the header's padding.
template <class Record> struct Placed {
  const void* position;
  Record record;
};

#if DETHROW_ELF_MODULES
constexpr uintptr_t nowhere = ~uintptr_t();

// For an entry from `allocate`, which the calling function owns.
DETHROW_INLINE void place_here(dethrow_entry& entry) {
  DETHROW_MEET_UNWINDER();
  reinterpret_cast<const void**>(&entry)[-1] = static_cast<char*>(__builtin_dwarf_cfa()) - 1;
}

// For one that the caller of the calling function owns.
DETHROW_INLINE void place_in_caller(dethrow_entry& entry) {
  reinterpret_cast<const void**>(&entry)[-1] = __builtin_dwarf_cfa();
}

inline uintptr_t barrier_position(const dethrow_context& context) {
  return context.barriers ? stack_position(reinterpret_cast<void*>(context.barriers)) : nowhere;
}

// The part of the stack that a throw or a jump leaves: from here up to `limit`. From a signal handler's own stack, it is
// all but the part of the thread's stack above `limit`.
struct DeadStack {
  const uintptr_t here, limit, top;
  const bool from_signal_stack;

  // Except for the main thread, a thread's descriptor lies directly above its stack.
  DETHROW_INLINE explicit DeadStack(uintptr_t end, bool changes_stack = false)
      : here(reinterpret_cast<uintptr_t>(__builtin_frame_address(0))),
        limit(end),
        top(system::this_thread && system::this_thread() > end ? system::this_thread() : nowhere),
        from_signal_stack(changes_stack) {}

  bool holds(uintptr_t position) const {
    return from_signal_stack ? position < limit || position >= top : position >= here && position < limit;
  }

  DETHROW_COLD bool holds(const dethrow_entry& entry) const {
    const uintptr_t address = stack_position(&entry);
    const bool is_placed = contains(dethrow_blocks_v1, sizeof dethrow_blocks_v1, &entry) ||
                           (!from_signal_stack && (address < here || address >= top));
    return holds(is_placed ? reinterpret_cast<const uintptr_t*>(&entry)[-1] : address);
  }

  dethrow_frame* newest_live_frame(const dethrow_context& context) const {
    dethrow_frame* frame = context.frames;
    while (frame && holds(stack_position(frame))) frame = frame->older;
    return frame;
  }

  dethrow_entry* newest_live_entry(const dethrow_context& context) const {
    dethrow_entry* entry = context.cleanups;
    while (entry && holds(*entry)) entry = entry->older;
    return entry;
  }
};

#else
DETHROW_INLINE void place_here(dethrow_entry&) {}
DETHROW_INLINE void place_in_caller(dethrow_entry&) {}
#endif

}  // namespace dethrow

#endif
