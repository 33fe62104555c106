// Included at the end of libc++'s <ios>: the compiled functions through which a stream throws.
#ifndef DETHROW_LIBCXX_IOS_HPP
#define DETHROW_LIBCXX_IOS_HPP
#pragma GCC system_header

// Without localization the header is empty.
#if !defined(DETHROW_NATIVE) && !defined(_LIBCPP_HAS_NO_LOCALIZATION) && \
    (!defined(_LIBCPP_HAS_LOCALIZATION) || _LIBCPP_HAS_LOCALIZATION)
inline void std::ios_base::clear(iostate state) {
  __rdstate_ = __rdbuf_ ? state : state | badbit;
  if (__rdstate_ & __exceptions_) DETHROW_THROW(failure("ios_base::clear"));
}

inline void std::ios_base::__set_badbit_and_consider_rethrow() {
  __rdstate_ |= badbit;
  if (__exceptions_ & badbit) DETHROW_RETHROW();
}

inline void std::ios_base::__set_failbit_and_consider_rethrow() {
  __rdstate_ |= failbit;
  if (__exceptions_ & failbit) DETHROW_RETHROW();
}
#endif

#endif
