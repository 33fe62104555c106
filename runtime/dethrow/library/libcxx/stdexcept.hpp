// Included at the end of libc++'s <stdexcept>.
#ifndef DETHROW_LIBCXX_STDEXCEPT_HPP
#define DETHROW_LIBCXX_STDEXCEPT_HPP
#pragma GCC system_header

#ifndef DETHROW_NATIVE
inline void std::__throw_runtime_error(const char* text) { DETHROW_THROW(std::runtime_error(text)); }
#endif

#endif
