// DETHROW_NATIVE: the few declarations that the macros need when they stand for plain C++.
#ifndef DETHROW_NATIVE_HPP
#define DETHROW_NATIVE_HPP
#pragma GCC system_header

#if !defined(__cpp_exceptions) || !defined(__cpp_rtti)
#error "DETHROW_NATIVE needs the compiler's own exceptions and RTTI: add -fexceptions -frtti"
#endif

extern "C++" {
#include "core/allocas.hpp"
#include "core/traits.hpp"

namespace dethrow {

typedef void (*TerminateHandler)();
DETHROW_NORETURN void terminate() noexcept __asm__("_ZSt9terminatev");
TerminateHandler set_terminate(TerminateHandler) noexcept __asm__("_ZSt13set_terminatePFvvE");

// The handlers of a constructor's function-try-block, on their way to the constructor that does its work.
struct Attempt {
  const void* handlers;
  void (*call)(const void*);

  template <class Function>
  Attempt(const Function& function) noexcept : handlers(&function), call(&call_as<Function>) {}
  template <class Function> static void call_as(const void* function) { (*static_cast<const Function*>(function))(); }
};

template <size_t> constexpr __PTRDIFF_TYPE__ at_least(__PTRDIFF_TYPE__ length) noexcept { return length; }

// By value, so that a second translation does not take the pointer for one that has been changed.
template <class T> constexpr T* non_null(T* pointer) noexcept { return pointer; }
template <class Pointer> constexpr Pointer&& non_null(Pointer&& pointer) noexcept {
  return static_cast<Pointer&&>(pointer);
}

template <class T> struct Unwindowed {
  T value;
  explicit Unwindowed(No) {}
  explicit Unwindowed(Yes) : value{} {}
};

// Its constructor keeps a capture of it from being reported as unused.
struct Unused {
  Unused() noexcept {}
};

template <class Class, unsigned> struct EmptyBase {
  DETHROW_COMPARES_EQUAL(EmptyBase)
};
template <class Class, unsigned> struct EmptyVirtualBase {
  DETHROW_COMPARES_EQUAL(EmptyVirtualBase)
};

}  // namespace dethrow
}

#include "macros.hpp"

#endif
