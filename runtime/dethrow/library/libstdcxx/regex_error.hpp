// Included at the end of <bits/regex_error.h>, where the overlay has marked this function as ours.
#ifndef DETHROW_LIBSTDCXX_REGEX_ERROR_HPP
#define DETHROW_LIBSTDCXX_REGEX_ERROR_HPP
#pragma GCC system_header

#ifndef DETHROW_NATIVE
inline void std::__throw_regex_error(regex_constants::error_type code) { DETHROW_THROW(regex_error(code)); }
#endif

#endif
