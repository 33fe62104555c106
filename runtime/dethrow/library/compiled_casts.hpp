// Lets compiled code apply dynamic_cast to a translated object, whose vtable has no type information. libstdc++ does
// that to every facet of a locale.
#ifndef DETHROW_LIBRARY_COMPILED_CASTS_HPP
#define DETHROW_LIBRARY_COMPILED_CASTS_HPP
#pragma GCC system_header

#include "../port/imports.hpp"
#include "../types/dynamic_type.hpp"
#include "../types/hierarchy.hpp"

#if DETHROW_LIBRARY_THROWS
namespace dethrow {
namespace abi {

typedef void* (*DynamicCast)(const void* source, const Type* from, const Type* to, long hint);

// A static libstdc++ has none, since ours has kept it out of the link. Each shared library has its own next one.
__attribute__((visibility("hidden"))) inline DynamicCast library_cast() {
  static DynamicCast known;
  DynamicCast found = __atomic_load_n(&known, __ATOMIC_RELAXED);
  if (!found && (found = DynamicCast(find_symbol(later_modules(), "__dynamic_cast"))))
    __atomic_store_n(&known, found, __ATOMIC_RELAXED);
  return found;
}

inline void* cast_object(const void*, const Type*, const Type*, long) __asm__("__dynamic_cast")
    __attribute__((used, cold, visibility("default")));

inline void* cast_object(const void* source, const Type* from, const Type* to, long hint) {
  if (const DynamicCast cast = compiled_type(source) ? library_cast() : nullptr) return cast(source, from, to, hint);
  enum { offset_to_top = -2 };
  const Dynamic whole =
      known_object(static_cast<char*>(erase(source)) + static_cast<const long*>(vptr_of(source))[offset_to_top]);
  if (!whole.type) return nullptr;
  void* const derived = cast_down(whole, from, source, to);
  return derived ? derived : cast_across(whole, from, source, to);
}

}  // namespace abi
}  // namespace dethrow
#endif

#endif
