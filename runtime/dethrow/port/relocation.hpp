// Clang passes and returns a trivial_abi class as plain bytes, and the callee destroys such a parameter. So the function
// that builds one cannot learn where it will be, nor for how long.
#ifndef DETHROW_PORT_RELOCATION_HPP
#define DETHROW_PORT_RELOCATION_HPP
#pragma GCC system_header

#include "../config.h"

namespace dethrow {

#if defined(__clang__) && __has_attribute(trivial_abi)
// Clang ignores the attribute unless T is such a class too. Before version 15 it has no trait that says so.
template <class T> struct __attribute__((trivial_abi)) PassedLike {
  T none[0];
  bool& is_destroyed;

  DETHROW_INLINE PassedLike(bool& flag) noexcept : none{}, is_destroyed(flag) {}
  PassedLike(PassedLike&&) noexcept;
  DETHROW_INLINE ~PassedLike() noexcept { is_destroyed = true; }
  DETHROW_INLINE static void take(PassedLike) noexcept {}
};

template <class T> DETHROW_INLINE bool is_relocated() noexcept {
  bool is_destroyed = false;
  return PassedLike<T>::take({is_destroyed}), is_destroyed;
}
#else
template <class T> DETHROW_INLINE constexpr bool is_relocated() noexcept { return false; }
#endif

}  // namespace dethrow

#endif
