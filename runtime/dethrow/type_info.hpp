// Lets a unit compare the results of the typeid macros without including <typeinfo>.
#ifndef DETHROW_TYPE_INFO_HPP
#define DETHROW_TYPE_INFO_HPP
#pragma GCC system_header

#include "runtime.hpp"

extern "C++" {
#ifdef DETHROW_PARSING
// The translator's parse. The header would read switches such as _GLIBCXX_DEBUG before the file has set them.
namespace std {
#if __has_include(<typeinfo>)
class type_info;
#else
struct type_info {
  bool operator==(const type_info&) const noexcept, operator!=(const type_info&) const noexcept;
  bool before(const type_info&) const noexcept;
  __SIZE_TYPE__ hash_code() const noexcept;
  const char* name() const noexcept;
};
#endif
}  // namespace std

namespace dethrow {
typedef std::type_info TypeInfo;
bool same_info(const TypeInfo&, const TypeInfo&) noexcept;
bool info_before(const TypeInfo&, const TypeInfo&) noexcept;
}  // namespace dethrow

#elif defined(DETHROW_NATIVE)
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
#endif

#if (defined(DETHROW_PARSING) || !defined(DETHROW_NATIVE)) && __has_include(<typeinfo>)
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
}

#endif
