// Included at the end of libc++'s <new>.
#ifndef DETHROW_LIBCXX_NEW_HPP
#define DETHROW_LIBCXX_NEW_HPP
#pragma GCC system_header

#include "../nothrow_new.hpp"

#ifndef DETHROW_NATIVE
inline void std::__throw_bad_alloc() { DETHROW_THROW(std::bad_alloc()); }
#endif

#endif
