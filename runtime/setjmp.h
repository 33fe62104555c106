/* The C library's header, with a setjmp that notes which try blocks its own function has entered so far. */
#pragma GCC system_header
#include_next <setjmp.h>

#if __cplusplus >= 201103L && !defined(DETHROW_NATIVE) && !defined(DETHROW_SETJMP_H) && defined(__GLIBC__)
#define DETHROW_SETJMP_H
#include "dethrow/port/jump_buffer.hpp"

#if DETHROW_WATCHES_LONGJMP
#undef setjmp
#define setjmp(buffer) _setjmp(buffer)
#define _setjmp(buffer) _setjmp(::dethrow::note_setjmp(buffer))
#ifdef sigsetjmp
#undef sigsetjmp
#define sigsetjmp(buffer, saves_mask) __sigsetjmp(::dethrow::note_setjmp(buffer), saves_mask)
#endif
#endif
#endif
