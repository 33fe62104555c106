// Included at the end of <bits/exception_ptr.h>.
#ifndef DETHROW_LIBSTDCXX_EXCEPTION_PTR_HPP
#define DETHROW_LIBSTDCXX_EXCEPTION_PTR_HPP
#pragma GCC system_header

#include "../exception_ptr.hpp"

#if !defined(DETHROW_NATIVE) && !DETHROW_LIBRARY_THROWS
extern "C++" {
#include "../kept_exceptions.hpp"

inline std::exception_ptr std::current_exception() noexcept {
  std::exception_ptr pointer;
  pointer._M_exception_object = ::dethrow::keep_current();
  return pointer;
}

inline void std::rethrow_exception(std::exception_ptr pointer) { ::dethrow::rethrow_kept(pointer._M_exception_object); }

#if DETHROW_KEEPS_OWN_RECORDS
// These keep their symbols, since compiled code destroys pointers too: that of a nested_exception, or of a future.
namespace std {
namespace __exception_ptr {
#define DETHROW_MEMBER __attribute__((used)) inline
DETHROW_MEMBER void exception_ptr::_M_addref() noexcept {
  if (_M_exception_object) ::dethrow::retain(::dethrow::kept_at(_M_exception_object));
}
DETHROW_MEMBER void exception_ptr::_M_release() noexcept {
  if (_M_exception_object) ::dethrow::release(::dethrow::kept_at(_M_exception_object));
  _M_exception_object = nullptr;
}
inline const type_info* exception_ptr::__cxa_exception_type() const noexcept {
  return reinterpret_cast<const type_info*>(::dethrow::named(::dethrow::kept_at(_M_exception_object)->type));
}

#if _GLIBCXX_RELEASE < 11
DETHROW_MEMBER exception_ptr::exception_ptr() noexcept : _M_exception_object() {}
DETHROW_MEMBER exception_ptr::exception_ptr(const exception_ptr& other) noexcept
    : _M_exception_object(other._M_exception_object) {
  _M_addref();
}
DETHROW_MEMBER exception_ptr::~exception_ptr() noexcept { _M_release(); }
inline void exception_ptr::swap(exception_ptr& other) noexcept {
  void* const mine = _M_exception_object;
  _M_exception_object = other._M_exception_object;
  other._M_exception_object = mine;
}
inline exception_ptr& exception_ptr::operator=(const exception_ptr& other) noexcept {
  exception_ptr(other).swap(*this);
  return *this;
}
inline bool operator==(const exception_ptr& a, const exception_ptr& b) noexcept {
  return a._M_exception_object == b._M_exception_object;
}
inline bool operator!=(const exception_ptr& a, const exception_ptr& b) noexcept { return !(a == b); }
#endif
#undef DETHROW_MEMBER
}  // namespace __exception_ptr
}  // namespace std
#endif
}
#endif

#endif
