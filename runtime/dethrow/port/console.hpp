// Standard error on a hosted system, without the C library's headers.
#ifndef DETHROW_CONSOLE_HPP
#define DETHROW_CONSOLE_HPP
#pragma GCC system_header

#include "../config.h"

#if DETHROW_LIBRARY_THROWS
extern "C++" {
#include "imports.hpp"
}
#endif

#define DETHROW_VERBOSE_TERMINATE "_ZN9__gnu_cxx27__verbose_terminate_handlerEv"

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
__attribute__((weak)) void verbose_terminate() __asm__(DETHROW_VERBOSE_TERMINATE);
#else
constexpr void (*verbose_terminate)() = nullptr;
#endif
}  // namespace system

inline void print_error(const char* text) { system::write(2, text, __builtin_strlen(text)); }

inline bool is_verbose_handler(void (*handler)()) {
#if DETHROW_LIBRARY_THROWS
  // library/without_unwinder.hpp hides a shared library's from this module.
  if (reinterpret_cast<void*>(handler) == find_symbol(later_modules(), DETHROW_VERBOSE_TERMINATE)) return true;
#endif
  return handler == system::verbose_terminate;
}

}  // namespace dethrow
}
#endif

#endif
