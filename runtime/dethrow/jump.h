/* The cheapest dependable jump. A frame's own `land` function makes it, so compilers can be mixed. */
#ifndef DETHROW_JUMP_H
#define DETHROW_JUMP_H
#pragma GCC system_header

#include "config.h"

#if !defined(__clang__) && !defined(__SANITIZE_THREAD__) && !defined(__AVR__) && !defined(DETHROW_LIBC_JUMP)
typedef void* dethrow_jump_buffer[5];
#if __GNUC__ >= 11
/* GCC's vectoriser can put the constants of the code after a landing into a block that is never run. A call that it
   cannot see into, and whose result is used, ends the region that it works on; an inlined call does not. */
DETHROW_UNUSED __attribute__((noipa)) static int dethrow_opaque(void) { return 0; }
DETHROW_UNUSED __attribute__((always_inline)) static __inline__ int dethrow_use(int result) {
  __asm__ volatile("" : : "r"(result));
  return 1;
}
#define DETHROW_SETJMP(buffer) (__builtin_setjmp(buffer) && dethrow_use(dethrow_opaque()))
#else
#define DETHROW_SETJMP(buffer) __builtin_setjmp(buffer)
#endif
#define DETHROW_LONGJMP(buffer) __builtin_longjmp(buffer, 1)

#elif DETHROW_HOSTED && defined(__linux__)
/* Declared here, since <setjmp.h> would fix the C library's feature macros before the user has set them. */
#ifdef __cplusplus
extern "C" {
#endif
#ifdef __x86_64__
typedef long dethrow_jump_buffer[25];
#else
typedef long long dethrow_jump_buffer[80] __attribute__((aligned(16)));
#endif
int dethrow_setjmp(void*) __asm__("_setjmp") __attribute__((returns_twice, nothrow));
void dethrow_longjmp(void*, int) __asm__("_longjmp") __attribute__((noreturn, nothrow));
#ifdef __cplusplus
}
#endif
#define DETHROW_SETJMP(buffer) dethrow_setjmp(buffer)
#define DETHROW_LONGJMP(buffer) dethrow_longjmp(buffer, 1)

#else
#include <setjmp.h>
typedef jmp_buf dethrow_jump_buffer;
#define DETHROW_SETJMP(buffer) setjmp(buffer)
#define DETHROW_LONGJMP(buffer) longjmp(buffer, 1)
#endif

#endif
