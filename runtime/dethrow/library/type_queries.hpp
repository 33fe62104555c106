// What the overlay puts first in the members of std::type_info, where the library's own would misread a descriptor.
#ifndef DETHROW_LIBRARY_TYPE_QUERIES_HPP
#define DETHROW_LIBRARY_TYPE_QUERIES_HPP
#pragma GCC system_header

#include "../types/type.hpp"

namespace dethrow {

DETHROW_INLINE const Type* as_type(const void* info) noexcept { return static_cast<const Type*>(info); }

// libc++ compares the addresses of names, and firmware's descriptors have none.
#if defined(_LIBCPP_VERSION) || !DETHROW_TYPE_NAMES
#define DETHROW_ANSWER(...) if (!DETHROW_CONSTANT_EVALUATED) return __VA_ARGS__;
#else
#define DETHROW_ANSWER(...)
#endif
#define DETHROW_HOOK_NAME() DETHROW_ANSWER(::dethrow::name_of_info(this))
#define DETHROW_HOOK_HASH() DETHROW_ANSWER(::dethrow::hash_of_info(this))
#define DETHROW_HOOK_EQUALS(other) DETHROW_ANSWER(::dethrow::compare_infos(this, &other) == 0)
#define DETHROW_HOOK_BEFORE(other) DETHROW_ANSWER(::dethrow::compare_infos(this, &other) < 0)

inline const char* name_of_info(const void* info) noexcept {
#if DETHROW_NAME_TABLE
  if (as_type(info)->name[0] == '*') return listed_name(info);
#endif
  return as_type(info)->name + (as_type(info)->name[0] == '*');
}

inline size_t hash_of_info(const void* info) noexcept {
  size_t hash = 0;
  for (const char* letter = as_type(info)->name; *letter; ++letter) hash = hash * 131 + *letter;
  return as_type(info)->name[0] == '*' ? reinterpret_cast<uintptr_t>(info) : hash;
}

inline int compare_infos(const void* left, const void* right) noexcept {
  if (left == right) return 0;
  const int order = __builtin_strcmp(as_type(left)->name, as_type(right)->name);
  return order || as_type(left)->name[0] != '*' ? order : left < right ? -1 : 1;
}

}  // namespace dethrow

#endif
