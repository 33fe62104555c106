// Included where libc++ has defined system_error.
#ifndef DETHROW_LIBCXX_SYSTEM_ERROR_HPP
#define DETHROW_LIBCXX_SYSTEM_ERROR_HPP
#pragma GCC system_header

#ifndef DETHROW_NATIVE
inline void std::__throw_system_error(int number, const char* text) {
  DETHROW_THROW(std::system_error(std::error_code(number, std::system_category()), text));
}
#endif

#endif
