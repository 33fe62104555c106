// What libstdc++'s headers must see first.
#ifndef DETHROW_LIBSTDCXX_PRELUDE_HPP
#define DETHROW_LIBSTDCXX_PRELUDE_HPP
#pragma GCC system_header

// The compiled instantiations of these templates would skip their cleanups.
#undef _GLIBCXX_EXTERN_TEMPLATE
#define _GLIBCXX_EXTERN_TEMPLATE 0

#include "facets.hpp"
#include "throws.hpp"

namespace std {
template <class> class allocator;

namespace __exception_ptr {
class DETHROW_VISIBLE exception_ptr;
}
DETHROW_OURS __exception_ptr::exception_ptr current_exception() noexcept;
DETHROW_OURS DETHROW_NORETURN void rethrow_exception(__exception_ptr::exception_ptr);
}  // namespace std

namespace dethrow {
template <class T> struct HasCleanup<std::allocator<T>, true> : No {};
}

#endif
