// What the runtime reads from glibc's jmp_buf, and adds to it.
#ifndef DETHROW_PORT_JUMP_BUFFER_HPP
#define DETHROW_PORT_JUMP_BUFFER_HPP
#pragma GCC system_header

#include "../context.h"

// The runtime hears of each longjmp, and forgets the try blocks that it leaves.
#ifndef DETHROW_WATCHES_LONGJMP
#if DETHROW_ELF_MODULES && DETHROW_TYPE_NAMES && defined(__LP64__) && (defined(__x86_64__) || defined(__aarch64__)) && \
    __has_include(<gnu/libc-version.h>)
#define DETHROW_WATCHES_LONGJMP 1
#else
#define DETHROW_WATCHES_LONGJMP 0
#endif
#endif

#if DETHROW_WATCHES_LONGJMP
extern "C++" {
namespace dethrow {

// Positions on the stack cannot tell which of a function's own try blocks were entered after its setjmp. This can.
struct AtSetjmp {
  const void* stack_end;
  const dethrow_frame* frames;
  const dethrow_entry* cleanups;
  dethrow_barriers barriers;
};

struct JumpBuffer {
#ifdef __x86_64__
  enum { register_count = 8, stack_pointer = 6 };
#else
  enum { register_count = 22, stack_pointer = 13 };
#endif
  unsigned long registers[register_count];
  int has_mask;
  // The mask has 16 words, of which the kernel needs one and a shadow stack two more.
  unsigned long mask[12];
  AtSetjmp noted;

  // Where the function that called setjmp had its stack pointer. The library scrambles that with a secret.
  unsigned long target() const;
};

#ifdef __x86_64__
inline unsigned long JumpBuffer::target() const {
  unsigned long secret;
  __asm__("mov {%%fs:0x30, %0|%0, fs:[0x30]}" : "=r"(secret));
  return (registers[stack_pointer] >> 17 | registers[stack_pointer] << 47) ^ secret;
}
#else
int fill_jump_buffer(JumpBuffer*) DETHROW_ABI_SYMBOL("_setjmp") __attribute__((returns_twice));

inline unsigned long JumpBuffer::target() const {
  JumpBuffer sample;
  unsigned long here;
  fill_jump_buffer(&sample);
  __asm__ volatile("mov %0, sp" : "=r"(here));
  return registers[stack_pointer] ^ sample.registers[stack_pointer] ^ here;
}
#endif

template <class Tag> DETHROW_INLINE Tag* note_setjmp(Tag* buffer) noexcept {
  static_assert(sizeof(Tag) == sizeof(JumpBuffer), "this is not glibc's jmp_buf");
  dethrow_context* const context = DETHROW_CONTEXT();
  const AtSetjmp noted = {__builtin_dwarf_cfa(), context->frames, context->cleanups, context->barriers};
  __builtin_memcpy(reinterpret_cast<char*>(buffer) + __builtin_offsetof(JumpBuffer, noted), &noted, sizeof noted);
  context->has_noted_setjmp = 1;
  return buffer;
}

}  // namespace dethrow
}
#endif

#endif
