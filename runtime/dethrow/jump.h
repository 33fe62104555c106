/* The cheapest dependable jump. A frame's own `land` function makes it, so compilers can be mixed. */
#ifndef DETHROW_JUMP_H
#define DETHROW_JUMP_H
#pragma GCC system_header

#include "config.h"

#if !defined(__clang__) && !defined(__SANITIZE_THREAD__) && !defined(__AVR__) && !defined(DETHROW_LIBC_JUMP)
typedef void* dethrow_jump_buffer[5];
#define DETHROW_SETJMP(buffer) __builtin_setjmp(buffer)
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
