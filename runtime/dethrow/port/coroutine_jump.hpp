// GCC crashes on a coroutine with a suspension and any kind of setjmp that it recognises. So there the C library's is
// called through a pointer, which the compiler sees through only after it has lowered the coroutine.
#ifndef DETHROW_COROUTINE_JUMP_HPP
#define DETHROW_COROUTINE_JUMP_HPP
#pragma GCC system_header

#include "../config.h"

#if __cpp_impl_coroutine && !defined(__clang__)
#define DETHROW_HIDES_COROUTINE_JUMP 1

#define DETHROW_PREFIXED(prefix, name) #prefix name
#define DETHROW_SYMBOL_AFTER(prefix, name) __asm__(DETHROW_PREFIXED(prefix, name))
#if defined(__unix__) || defined(__APPLE__)
#define DETHROW_SETJMP_NAME "_setjmp"
#define DETHROW_LONGJMP_NAME "_longjmp"
#elif defined(_WIN32)
#define DETHROW_SETJMP_NAME "_setjmp"
#define DETHROW_LONGJMP_NAME "longjmp"
#else
#define DETHROW_SETJMP_NAME "setjmp"
#define DETHROW_LONGJMP_NAME "longjmp"
#endif

namespace dethrow {

typedef void* HiddenJumpBuffer[640 / sizeof(void*)] __attribute__((aligned(__BIGGEST_ALIGNMENT__ < 16 ? 8 : 16)));

// A null frame tells Windows not to unwind.
int hidden_setjmp(void* buffer, void* frame) noexcept DETHROW_SYMBOL_AFTER(__USER_LABEL_PREFIX__, DETHROW_SETJMP_NAME)
    __attribute__((returns_twice));
DETHROW_NORETURN void hidden_longjmp(void*, int) noexcept
    DETHROW_SYMBOL_AFTER(__USER_LABEL_PREFIX__, DETHROW_LONGJMP_NAME);

DETHROW_INLINE auto pointer_to_setjmp() noexcept { return &hidden_setjmp; }

}  // namespace dethrow

#undef DETHROW_LONGJMP_NAME
#undef DETHROW_SETJMP_NAME
#undef DETHROW_SYMBOL_AFTER
#undef DETHROW_PREFIXED

#define DETHROW_SETJMP_OF(Frame, buffer) \
  (Frame::is_hidden ? ::dethrow::pointer_to_setjmp()(buffer, nullptr) : DETHROW_SETJMP(*(dethrow_jump_buffer*)(void*)(buffer)))
#else
#define DETHROW_HIDES_COROUTINE_JUMP 0
#define DETHROW_SETJMP_OF(Frame, buffer) DETHROW_SETJMP(buffer)
#endif

#endif
