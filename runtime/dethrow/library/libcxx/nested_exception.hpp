// Included where libc++ has defined nested_exception.
#ifndef DETHROW_LIBCXX_NESTED_EXCEPTION_HPP
#define DETHROW_LIBCXX_NESTED_EXCEPTION_HPP
#pragma GCC system_header

#include "exception_ptr.hpp"

#ifndef DETHROW_NATIVE
inline std::nested_exception::nested_exception() noexcept : __ptr_(std::current_exception()) {}

inline void std::nested_exception::rethrow_nested() const { std::rethrow_exception(__ptr_); }
#endif

#endif
