// Ending the program, and saying why.
#ifndef DETHROW_FATAL_HPP
#define DETHROW_FATAL_HPP
#pragma GCC system_header

#include "config.h"

// avr-g++ takes a system header for C, and firmware includes this one for set_terminate.
extern "C++" {
namespace dethrow {

typedef void (*TerminateHandler)();

#if DETHROW_HOSTED
namespace system {
int print(int descriptor, const char* format, ...) __asm__("dprintf");
DETHROW_NORETURN void terminate() __asm__("_ZSt9terminatev");
TerminateHandler get_terminate() __asm__("_ZSt13get_terminatev");
TerminateHandler set_terminate(TerminateHandler) __asm__("_ZSt13set_terminatePFvvE");
__attribute__((weak)) void verbose_terminate() __asm__("_ZN9__gnu_cxx27__verbose_terminate_handlerEv");
}  // namespace system

using system::set_terminate;

DETHROW_NORETURN inline void terminate() noexcept {
  // libstdc++'s own handler would add that there is no exception.
  if (system::get_terminate() == system::verbose_terminate) __builtin_abort();
  system::terminate();
}

#ifndef DETHROW_PRINT
#define DETHROW_PRINT(text) ::dethrow::system::print(2, "%s", text)
#endif

#else
inline TerminateHandler& terminate_handler() {
  static TerminateHandler handler;
  return handler;
}

inline TerminateHandler set_terminate(TerminateHandler handler) {
  const TerminateHandler previous = terminate_handler();
  terminate_handler() = handler;
  return previous;
}

// Null unless the program itself links std::set_terminate.
__attribute__((weak)) void library_terminate() __asm__("_ZSt9terminatev");

DETHROW_NORETURN inline void terminate() noexcept {
  if (terminate_handler()) terminate_handler()();
  if (library_terminate) library_terminate();
  __builtin_abort();
}

#ifndef DETHROW_PRINT
// Firmware that has somewhere to print defines this function.
extern "C" __attribute__((weak)) void dethrow_print(const char* text);
#define DETHROW_PRINT(text) (::dethrow::dethrow_print ? ::dethrow::dethrow_print(text) : void())
#endif
#endif

DETHROW_NORETURN DETHROW_COLD inline void fatal(const char* reason) noexcept {
  DETHROW_PRINT(reason);
  terminate();
}

}  // namespace dethrow
}

#endif
