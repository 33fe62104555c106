/* The cheapest dependable jump. A frame's own `land` function makes it, and has DETHROW_JUMP_KIND in its symbol, so
   that objects with different kinds can be linked together. */
#ifndef DETHROW_JUMP_H
#define DETHROW_JUMP_H
#pragma GCC system_header

#include "../config.h"

/* Sanitizers and shadow stacks must hear of a jump, and only the C library's tells them. */
#if DETHROW_HAS_FEATURE(address_sanitizer) || DETHROW_HAS_FEATURE(hwaddress_sanitizer) || \
    DETHROW_HAS_FEATURE(thread_sanitizer) || DETHROW_HAS_FEATURE(memory_sanitizer) || \
    DETHROW_HAS_FEATURE(dataflow_sanitizer) || DETHROW_HAS_FEATURE(safe_stack) || defined(__CET__) || \
    defined(DETHROW_LIBC_JUMP)
#define DETHROW_JUMP_IS_WATCHED 1
#else
#define DETHROW_JUMP_IS_WATCHED 0
#endif

#if !defined(__clang__) && !defined(__SANITIZE_THREAD__) && !defined(__AVR__) && !defined(DETHROW_LIBC_JUMP)
#if (__CET__ & 2) && defined(__SANITIZE_ADDRESS__)
#define DETHROW_JUMP_KIND builtin_jump_with_shadow_stack_and_sanitizer
#elif __CET__ & 2
#define DETHROW_JUMP_KIND builtin_jump_with_shadow_stack
#elif defined(__SANITIZE_ADDRESS__)
#define DETHROW_JUMP_KIND builtin_jump_with_sanitizer
#else
#define DETHROW_JUMP_KIND builtin_jump
#endif
#if defined(__x86_64__) && !(__CET__ & 2)
typedef void* dethrow_jump_buffer[3]; /* The other two words are for other processors, and for a shadow stack. */
/* The first is the frame register, which on ELF systems points above all of a function's locals. */
#if DETHROW_LIBRARY_THROWS && !defined(__SANITIZE_ADDRESS__)
#define DETHROW_BUFFER_HAS_STACK_END 1
#endif
#else
typedef void* dethrow_jump_buffer[5];
#endif
/* The jump clobbers every register. GCC saves the caller's only if the code after a landing can return, but a compiled
   handler needs them also where that code throws on. */
#if DETHROW_LIBRARY_THROWS
#define DETHROW_BUILTIN_SETJMP(buffer) (__builtin_unwind_init(), __builtin_setjmp(buffer))
#else
#define DETHROW_BUILTIN_SETJMP(buffer) __builtin_setjmp(buffer)
#endif
#if __GNUC__ >= 11
/* GCC's vectoriser can put the constants of the code after a landing into a block that is never run. A call that it
   cannot see into, and whose result is used, ends the region that it works on; an inlined call does not. */
DETHROW_UNUSED __attribute__((noipa)) static int dethrow_opaque(void) { return 0; }
DETHROW_UNUSED __attribute__((always_inline)) static __inline__ int dethrow_use(int result) {
  __asm__ volatile("" : : "r"(result));
  return 1;
}
#define DETHROW_SETJMP(buffer) (DETHROW_BUILTIN_SETJMP(buffer) && dethrow_use(dethrow_opaque()))
#else
#define DETHROW_SETJMP(buffer) DETHROW_BUILTIN_SETJMP(buffer)
#endif
#define DETHROW_LONGJMP(buffer) __builtin_longjmp(buffer, 1)

#elif defined(__clang__) && defined(__x86_64__) && defined(__LP64__) && defined(__ELF__) && !DETHROW_JUMP_IS_WATCHED
/* Clang's builtin is not dependable. This is the C library's jump without its checks, and inside the program. */
#define DETHROW_JUMP_KIND register_jump
typedef void* dethrow_jump_buffer[8];
DETHROW_UNUSED __attribute__((naked, noinline, returns_twice, nothrow))
static int dethrow_save_registers(void* buffer) {
  __asm__("{mov (%%rsp), %%rax|mov rax, [rsp]}\n"
          "{lea 8(%%rsp), %%rcx|lea rcx, [rsp + 8]}\n"
          "{mov %%rax, (%%rdi)|mov [rdi], rax}\n"
          "{mov %%rcx, 8(%%rdi)|mov [rdi + 8], rcx}\n"
          "{mov %%rbx, 16(%%rdi)|mov [rdi + 16], rbx}\n"
          "{mov %%rbp, 24(%%rdi)|mov [rdi + 24], rbp}\n"
          "{mov %%r12, 32(%%rdi)|mov [rdi + 32], r12}\n"
          "{mov %%r13, 40(%%rdi)|mov [rdi + 40], r13}\n"
          "{mov %%r14, 48(%%rdi)|mov [rdi + 48], r14}\n"
          "{mov %%r15, 56(%%rdi)|mov [rdi + 56], r15}\n"
          "{xor %%eax, %%eax|xor eax, eax}\n"
          "ret" :);
}
DETHROW_UNUSED __attribute__((naked, noinline, noreturn)) static void dethrow_restore_registers(void* buffer) {
  __asm__("{mov (%%rdi), %%rcx|mov rcx, [rdi]}\n"
          "{mov 16(%%rdi), %%rbx|mov rbx, [rdi + 16]}\n"
          "{mov 24(%%rdi), %%rbp|mov rbp, [rdi + 24]}\n"
          "{mov 32(%%rdi), %%r12|mov r12, [rdi + 32]}\n"
          "{mov 40(%%rdi), %%r13|mov r13, [rdi + 40]}\n"
          "{mov 48(%%rdi), %%r14|mov r14, [rdi + 48]}\n"
          "{mov 56(%%rdi), %%r15|mov r15, [rdi + 56]}\n"
          "{mov 8(%%rdi), %%rsp|mov rsp, [rdi + 8]}\n"
          "{mov $1, %%eax|mov eax, 1}\n"
          "{jmp *%%rcx|jmp rcx}" :);
}
#define DETHROW_SETJMP(buffer) dethrow_save_registers(buffer)
#define DETHROW_LONGJMP(buffer) dethrow_restore_registers(buffer)

#elif defined(__wasm__)
#define DETHROW_JUMP_KIND library_jump
#include "wasm_jump.h"

#elif DETHROW_HOSTED && (defined(__linux__) || defined(__APPLE__))
#define DETHROW_JUMP_KIND library_jump
/* Declared here, since <setjmp.h> would fix the C library's feature macros before the user has set them. */
#ifdef __cplusplus
extern "C" {
#endif
#ifdef __x86_64__
typedef long dethrow_jump_buffer[25];
#else
typedef long long dethrow_jump_buffer[80] __attribute__((aligned(16)));
#endif
int dethrow_setjmp(void*) __asm__(DETHROW_SYMBOL_NAME("_setjmp")) __attribute__((returns_twice, nothrow));
#ifdef __APPLE__
void dethrow_longjmp(void*, int) __asm__(DETHROW_SYMBOL_NAME("_longjmp")) __attribute__((noreturn, nothrow));
#else
/* ThreadSanitizer does not hear of _longjmp. */
void dethrow_longjmp(void*, int) __asm__("longjmp") __attribute__((noreturn, nothrow));
#endif
#ifdef __cplusplus
}
#endif
#define DETHROW_SETJMP(buffer) dethrow_setjmp(buffer)
#define DETHROW_LONGJMP(buffer) dethrow_longjmp(buffer, 1)

#else
#define DETHROW_JUMP_KIND library_jump
#include <setjmp.h>
typedef jmp_buf dethrow_jump_buffer;
#define DETHROW_SETJMP(buffer) setjmp(buffer)
#define DETHROW_LONGJMP(buffer) longjmp(buffer, 1)
#endif

#ifndef DETHROW_BUFFER_HAS_STACK_END
#define DETHROW_BUFFER_HAS_STACK_END 0
#endif

#endif
