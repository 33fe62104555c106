// Included by the overlay's configuration header, so before any other declaration of the standard library.
#ifndef DETHROW_LIBRARY_PRELUDE_HPP
#define DETHROW_LIBRARY_PRELUDE_HPP
#pragma GCC system_header

#include "../runtime.hpp"

// The overlay writes DETHROW_HOOK(NAME(arguments)) into the library's text, where DETHROW_HOOK_NAME is to be expanded.
#ifdef DETHROW_NATIVE
#define DETHROW_HOOK(call)
#else
#define DETHROW_HOOK(call) DETHROW_HOOK_##call

// The tag gives these functions other symbols than the compiled ones, which natively built code goes on using.
#define DETHROW_OURS __attribute__((__abi_tag__("dethrow"))) inline
#define DETHROW_HOOK_OURS() DETHROW_OURS

extern "C++" {
#include "adoption.hpp"
#include "allocation_failure.hpp"
#include "type_queries.hpp"
#include "without_unwinder.hpp"

namespace std {
DETHROW_OURS int uncaught_exceptions() noexcept { return ::dethrow::uncaught_exceptions(); }
DETHROW_OURS bool uncaught_exception() noexcept { return ::dethrow::uncaught_exceptions() != 0; }
#if DETHROW_ADOPTS_THROWS
DETHROW_OURS ::dethrow::TerminateHandler get_terminate() noexcept { return ::dethrow::get_terminate(); }
DETHROW_OURS ::dethrow::TerminateHandler set_terminate(::dethrow::TerminateHandler handler) noexcept {
  return ::dethrow::set_terminate(handler);
}
#endif
}  // namespace std

#ifdef _LIBCPP_VERSION
#include "libcxx/prelude.hpp"
#else
#include "libstdcxx/prelude.hpp"
#endif
#include "make_exception_ptr.hpp"
}
#endif

#endif
