// Included by the overlay's <bits/c++config.h>, so before any other declaration of the standard library.
#ifndef DETHROW_LIBRARY_PRELUDE_HPP
#define DETHROW_LIBRARY_PRELUDE_HPP
#pragma GCC system_header

#include "../runtime.hpp"

#ifndef DETHROW_NATIVE
// The compiled instantiations of these templates would skip their cleanups.
#undef _GLIBCXX_EXTERN_TEMPLATE
#define _GLIBCXX_EXTERN_TEMPLATE 0

// The tag gives these functions other symbols than the compiled ones, which natively built code goes on using.
#define DETHROW_OURS __attribute__((__abi_tag__("dethrow"))) inline

extern "C++" {
namespace std {
template <class> class allocator;

DETHROW_OURS int uncaught_exceptions() noexcept { return ::dethrow::uncaught_exceptions(); }
DETHROW_OURS bool uncaught_exception() noexcept { return ::dethrow::uncaught_exceptions() != 0; }

#if DETHROW_LIBRARY_THROWS
namespace __exception_ptr {
class __attribute__((__visibility__("default"))) exception_ptr;
}
DETHROW_OURS __exception_ptr::exception_ptr current_exception() noexcept;
DETHROW_OURS DETHROW_NORETURN void rethrow_exception(__exception_ptr::exception_ptr);
#endif
}  // namespace std

namespace dethrow {
template <class T> struct HasCleanup<std::allocator<T>, true> : No {};
}
}
#endif

#endif
