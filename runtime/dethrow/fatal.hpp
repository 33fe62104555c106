// Ending the program, and saying why.
#ifndef DETHROW_FATAL_HPP
#define DETHROW_FATAL_HPP
#pragma GCC system_header

#include "config.h"
#include "port/console.hpp"

// avr-g++ takes a system header for C, and firmware includes this one for set_terminate.
extern "C++" {
namespace dethrow {

typedef void (*TerminateHandler)();

#if DETHROW_HOSTED
namespace system {
DETHROW_NORETURN void terminate() __asm__(DETHROW_SYMBOL_NAME("_ZSt9terminatev"));
TerminateHandler get_terminate() __asm__(DETHROW_SYMBOL_NAME("_ZSt13get_terminatev"));
TerminateHandler set_terminate(TerminateHandler) __asm__(DETHROW_SYMBOL_NAME("_ZSt13set_terminatePFvvE"));
}  // namespace system

#if DETHROW_ADOPTS_THROWS
// While library/adoption.hpp is the library's terminate handler, the program's own is kept here.
extern "C" {
DETHROW_SHARED TerminateHandler dethrow_terminate_handler_v1 = nullptr;
}

inline TerminateHandler get_terminate() noexcept {
  const TerminateHandler kept = __atomic_load_n(&dethrow_terminate_handler_v1, __ATOMIC_ACQUIRE);
  return kept ? kept : system::get_terminate();
}

inline TerminateHandler set_terminate(TerminateHandler handler) noexcept {
  if (!__atomic_load_n(&dethrow_terminate_handler_v1, __ATOMIC_ACQUIRE)) return system::set_terminate(handler);
  const TerminateHandler stop = [] { __builtin_abort(); };
  return __atomic_exchange_n(&dethrow_terminate_handler_v1, handler ? handler : stop, __ATOMIC_ACQ_REL);
}
#else
using system::get_terminate;
using system::set_terminate;
#endif

DETHROW_NORETURN inline void terminate() noexcept {
  // libstdc++'s own handler would add that there is no exception.
  if (is_verbose_handler(get_terminate())) __builtin_abort();
  if (!DETHROW_ADOPTS_THROWS) system::terminate();
  get_terminate()();
  __builtin_abort();
}

#ifndef DETHROW_PRINT
#define DETHROW_PRINT(text) ::dethrow::print_error(text)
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
