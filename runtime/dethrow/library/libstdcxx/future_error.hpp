// Included at the end of <future>.
#ifndef DETHROW_LIBSTDCXX_FUTURE_ERROR_HPP
#define DETHROW_LIBSTDCXX_FUTURE_ERROR_HPP
#pragma GCC system_header

#ifndef DETHROW_NATIVE
inline void std::__throw_future_error(int number) { DETHROW_THROW(future_error(static_cast<future_errc>(number))); }
#endif

#endif
