// What the runtime reads from glibc's jmp_buf, and adds to it.
#ifndef DETHROW_PORT_JUMP_BUFFER_HPP
#define DETHROW_PORT_JUMP_BUFFER_HPP
#pragma GCC system_header

#include "../context.h"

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
#if defined(__x86_64__)
  enum { register_count = 8, stack_pointer = 6 };
#elif defined(__i386__)
  enum { register_count = 6, stack_pointer = 4 };
#elif defined(__aarch64__)
  enum { register_count = 22, stack_pointer = 13 };
#elif defined(__arm__)
  enum { register_count = 64, stack_pointer = 0 };
#elif defined(__riscv_float_abi_double)
  enum { register_count = 26, stack_pointer = 13 };
#else
  enum { register_count = 14, stack_pointer = 13 };
#endif
  unsigned long registers[register_count];
  int has_mask;
  // The mask has 128 bytes, of which the kernel and a shadow stack need the first 32 at most.
  unsigned long mask[(128 - sizeof(AtSetjmp)) / sizeof(long)];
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
#elif defined(__i386__)
inline unsigned long JumpBuffer::target() const {
  unsigned long secret;
  __asm__("mov {%%gs:0x18, %0|%0, gs:[0x18]}" : "=r"(secret));
  return (registers[stack_pointer] >> 9 | registers[stack_pointer] << 23) ^ secret;
}
#elif defined(__riscv)
inline unsigned long JumpBuffer::target() const { return registers[stack_pointer]; }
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
  static_assert(sizeof(Tag) - sizeof(JumpBuffer) < alignof(Tag), "this is not glibc's jmp_buf");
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
