// Included at the end of <bits/ios_base.h>.
#ifndef DETHROW_LIBSTDCXX_IOS_FAILURE_HPP
#define DETHROW_LIBSTDCXX_IOS_FAILURE_HPP
#pragma GCC system_header

#if !defined(DETHROW_NATIVE) && DETHROW_THROWS_IOS_FAILURE
namespace std {
inline void __throw_ios_failure(const char* text) { DETHROW_THROW(ios_base::failure(text)); }

inline void __throw_ios_failure(const char* text, int number) {
  DETHROW_THROW(ios_base::failure(text, number ? error_code(number, system_category()) : io_errc::stream));
}
}  // namespace std
#endif

#endif
