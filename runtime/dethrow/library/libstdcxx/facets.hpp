// A locale's standard facets are compiled, and firmware has no descriptors for compiled objects, so the dynamic_cast
// in use_facet would fail. It is needed only for a facet that shares the `id` of its base.
#ifndef DETHROW_LIBSTDCXX_FACETS_HPP
#define DETHROW_LIBSTDCXX_FACETS_HPP
#pragma GCC system_header

#include "../../types/dynamic_type.hpp"
#include "../../types/hierarchy.hpp"

#if DETHROW_LIBRARY_THROWS
#define DETHROW_HOOK_HAS_FACET(Facet, where)
#define DETHROW_HOOK_USE_FACET(Facet, where)
#else
namespace dethrow {

template <class B> auto has_id(const void* id, Rank<1>) -> decltype(void(B::id._M_id()), true) { return id == &B::id; }
template <class B> bool has_id(const void*, Rank<0>) { return false; }

template <class... B> bool any_has_id(const void* id, Types<B...>) {
  const bool answers[] = {false, has_id<B>(id, Rank<1>())...};
  for (const bool answer : answers)
    if (answer) return true;
  return false;
}

// Null if the library has to decide.
template <class Facet, class Installed> const Facet* facet_by_id(const Installed* const* facets, size_t count) {
  if (any_has_id(&Facet::id, BasesOf<Plain<Facet>>()) || Facet::id._M_id() >= count) return nullptr;
  return static_cast<const Facet*>(facets[Facet::id._M_id()]);
}

// The compiled library casts facets too, and would crash on the program's own, whose vtables have no type information.
#if DETHROW_TYPE_NAMES || defined(DETHROW_PROGRAM_REPLACES_FACET)
inline void* cast_for_library(const void*, const Type*, const Type*, __PTRDIFF_TYPE__)
    __asm__(DETHROW_SYMBOL_NAME("__dynamic_cast")) __attribute__((used)) DETHROW_VISIBLE;

inline void* cast_for_library(const void* source, const Type* from, const Type* to, __PTRDIFF_TYPE__) {
#if DETHROW_TYPE_NAMES
  enum { offset_to_top = -2 };
  const __PTRDIFF_TYPE__ to_whole = static_cast<const __PTRDIFF_TYPE__*>(vptr_of(source))[offset_to_top];
  const Dynamic whole = known_object(static_cast<char*>(erase(source)) + to_whole);
  if (whole.type) {
    void* const derived = cast_down(whole, from, source, to);
    return derived ? derived : cast_across(whole, from, source, to);
  }
#endif
  // The library asks only for facets that have an `id` of their own, so the object is one, and starts with that base.
  if (__builtin_strcmp(reinterpret_cast<const char* const*>(from)[1], "NSt6locale5facetE") != 0)
    fatal("dethrow: compiled code cast an object whose type is not known\n");
  // It also asks whether a facet is its own adapter between the two string ABIs. Saying no only costs another adapter.
  return __builtin_strstr(reinterpret_cast<const char* const*>(to)[1], "__shim") ? nullptr : erase(source);
}
#endif

}  // namespace dethrow

#define DETHROW_FACET_IN(Facet, where) \
  ::dethrow::facet_by_id<Facet>(where._M_impl->_M_facets, where._M_impl->_M_facets_size)
#define DETHROW_HOOK_HAS_FACET(Facet, where) \
  if (DETHROW_FACET_IN(Facet, where)) return true;
#define DETHROW_HOOK_USE_FACET(Facet, where) \
  if (const Facet* dethrow_found = DETHROW_FACET_IN(Facet, where)) return *dethrow_found;
#endif

#endif
