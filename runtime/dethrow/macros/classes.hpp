// What a class declares about its bases and its dynamic type.
#ifndef DETHROW_MACROS_CLASSES_HPP
#define DETHROW_MACROS_CLASSES_HPP
#pragma GCC system_header

#ifdef DETHROW_NATIVE
#define DETHROW_BASES(...)
#define DETHROW_CLASS(...)
#define DETHROW_HERITAGE(...)
#define DETHROW_TYPE_FUNCTION

#else
extern "C++" {
#include "../types/description.hpp"
}

#define DETHROW_BASES(...) DETHROW_HERITAGE(false, __VA_ARGS__)
// Its argument is one of the kinds below, with the direct bases in parentheses.
#define DETHROW_CLASS(...) DETHROW_CLASS_##__VA_ARGS__

// The runtime needs a private member, and nothing more.
#define DETHROW_CLASS_opaque() friend struct ::dethrow::Access;

// No other unit can see it, so it may always have the virtual function. That also keeps its vtable unlike any other.
#define DETHROW_CLASS_local(...) \
  DETHROW_HERITAGE(true, __VA_ARGS__) DETHROW_LISTED(::dethrow::AnyNeedsRegistry<__VA_ARGS__>) \
  virtual DETHROW_TYPE_FUNCTION

// A library's, which never gains a virtual function.
#define DETHROW_CLASS_shared(...) \
  DETHROW_UNCHANGED(__VA_ARGS__) DETHROW_LISTED(::dethrow::Yes) DETHROW_TYPE_MARKER(::dethrow::Yes)

// Only its bases, which a template is given, can make it polymorphic. It may be an aggregate.
#define DETHROW_CLASS_mixin(...) DETHROW_UNCHANGED(__VA_ARGS__) DETHROW_LISTED(::dethrow::AnyPolymorphic<__VA_ARGS__>)

// The same, where one of them may be a library's.
#if DETHROW_LISTS_CLASSES
#define DETHROW_CLASS_wrapper DETHROW_CLASS_mixin
#else
#define DETHROW_CLASS_wrapper(...) \
  DETHROW_CLASS_mixin(__VA_ARGS__) DETHROW_TYPE_MARKER(::dethrow::AnyNeedsRegistry<__VA_ARGS__>)
#endif

// The program's own, and one of those that has a virtual base or a library's.
#if !DETHROW_KEEP_VTABLES
#define DETHROW_CLASS_own(...) DETHROW_CLASS_local(__VA_ARGS__) DETHROW_GAINS_SLOT
#define DETHROW_CLASS_joined(...) \
  DETHROW_CLASS_own(__VA_ARGS__) DETHROW_TYPE_MARKER(::dethrow::AnyNeedsRegistry<__VA_ARGS__>)
#elif DETHROW_LISTS_CLASSES && !defined(__clang__)
#define DETHROW_CLASS_own(...) DETHROW_UNCHANGED(__VA_ARGS__) DETHROW_LISTED(::dethrow::Yes)
#define DETHROW_CLASS_joined DETHROW_CLASS_shared
#else
// ThinLTO can hide a vtable from the list.
#define DETHROW_CLASS_own DETHROW_CLASS_shared
#define DETHROW_CLASS_joined DETHROW_CLASS_shared
#endif

#define DETHROW_HERITAGE(has_virtual_type, ...)                                                              \
  friend struct ::dethrow::Access;                                                                           \
  auto dethrow_heritage() noexcept                                                                           \
      -> ::dethrow::Heritage<decltype(this), has_virtual_type, ::dethrow::Types<__VA_ARGS__>> { return {}; }

// It is virtual only if it says so, or if a base has it.
#define DETHROW_TYPE_FUNCTION ::dethrow::Dynamic dethrow_type() const noexcept { return ::dethrow::dynamic_self(this); }

// By this symbol, tools/check_vtables.py knows that untranslated code must not use the class.
#ifdef DETHROW_WHOLE_PROGRAM
#define DETHROW_GAINS_SLOT
#else
#define DETHROW_GAINS_SLOT __attribute__((used)) void dethrow_gains_slot() noexcept {}
#endif

#define DETHROW_UNCHANGED(...) DETHROW_HERITAGE(false, __VA_ARGS__) DETHROW_TYPE_FUNCTION

#if DETHROW_LISTS_CLASSES
#define DETHROW_LISTED(...) \
  auto dethrow_listed() noexcept -> typename ::dethrow::Listed<decltype(this), __VA_ARGS__::value>::type {}
#else
#define DETHROW_LISTED(...)
#endif

#define DETHROW_TYPE_MARKER(...)                                                                          \
  struct dethrow_place;                                                                                   \
  DETHROW_NO_ADDRESS ::dethrow::TypeMarker<dethrow_place, __VA_ARGS__::value> dethrow_type_marker;        \
  auto dethrow_holds() noexcept -> typename ::dethrow::Holds<decltype(this), decltype(dethrow_type_marker)>::type {}
#endif

#endif
