// Lets a unit compare the results of the typeid macros without including <typeinfo>.
#ifndef DETHROW_TYPE_INFO_HPP
#define DETHROW_TYPE_INFO_HPP
#pragma GCC system_header

#include "runtime.hpp"

extern "C++" {
#ifdef DETHROW_NATIVE
// The compiler insists on the header.
#include <typeinfo>

namespace dethrow {
typedef std::type_info TypeInfo;
inline bool same_info(const TypeInfo& a, const TypeInfo& b) noexcept { return a == b; }
inline bool info_before(const TypeInfo& a, const TypeInfo& b) noexcept { return a.before(b); }
}  // namespace dethrow

#else
namespace dethrow {
inline bool same_info(const TypeInfo& a, const TypeInfo& b) noexcept {
  return same_type(reinterpret_cast<const Type*>(pointer_to(a)), reinterpret_cast<const Type*>(pointer_to(b)));
}

inline bool info_before(const TypeInfo& a, const TypeInfo& b) noexcept {
  const Type* left = reinterpret_cast<const Type*>(pointer_to(a));
  const Type* right = reinterpret_cast<const Type*>(pointer_to(b));
  const int order = __builtin_strcmp(left->name, right->name);
  return order ? order < 0 : left->name[0] == '*' && left < right;
}
}  // namespace dethrow

#if __has_include(<typeinfo>)
// Being templates, they yield to the class's own operators once it is defined.
namespace std {
template <class = void> bool operator==(const type_info& a, const type_info& b) noexcept {
  return ::dethrow::same_info(a, b);
}
template <class = void> bool operator!=(const type_info& a, const type_info& b) noexcept {
  return !::dethrow::same_info(a, b);
}
}  // namespace std
#endif
#endif
}

#endif
