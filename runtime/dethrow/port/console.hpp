// Standard error on a hosted system, without the C library's headers.
#ifndef DETHROW_CONSOLE_HPP
#define DETHROW_CONSOLE_HPP
#pragma GCC system_header

#include "../config.h"

#if DETHROW_HOSTED
extern "C++" {
namespace dethrow {
namespace system {
#ifdef _WIN32
int write(int descriptor, const void* bytes, unsigned count) __asm__(DETHROW_SYMBOL_NAME("_write"));
#else
long write(int descriptor, const void* bytes, __SIZE_TYPE__ count) __asm__(DETHROW_SYMBOL_NAME("write"));
#endif
#ifdef __ELF__
__attribute__((weak)) void verbose_terminate() __asm__("_ZN9__gnu_cxx27__verbose_terminate_handlerEv");
#else
constexpr void (*verbose_terminate)() = nullptr;
#endif
}  // namespace system

inline void print_error(const char* text) { system::write(2, text, __builtin_strlen(text)); }

inline bool is_verbose_handler(void (*handler)()) { return handler == system::verbose_terminate; }

}  // namespace dethrow
}
#endif

#endif
