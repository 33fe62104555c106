// What DETHROW_CLASS is made of. It is given no name for its class, which a macro may have pasted, or which may have
// none: all that it knows of the class comes from the type of `this`.
#ifndef DETHROW_DESCRIPTION_HPP
#define DETHROW_DESCRIPTION_HPP
#pragma GCC system_header

#include "dynamic_type.hpp"

// Link-time optimisation, which a whole program may use, drops vtables without regard for the list.
#if DETHROW_LISTS_VTABLES && !defined(DETHROW_WHOLE_PROGRAM)
#define DETHROW_LISTS_CLASSES 1
#else
#define DETHROW_LISTS_CLASSES 0
#endif

// A class that untranslated code may share gains no virtual function. Elsewhere that function is the smaller way.
#ifndef DETHROW_KEEP_VTABLES
#define DETHROW_KEEP_VTABLES DETHROW_LISTS_CLASSES
#endif

namespace dethrow {

template <class... B> using AnyPolymorphic = Any<IsPolymorphic<Plain<B>>::value...>;

// Naming `type` lists the class's vtable, once the class is complete.
template <class Self, bool IsWanted> struct Listed : Is<void> {};
#if DETHROW_LISTS_CLASSES
template <class T> struct Listed<T*, true> : Is<void> {
  DETHROW_HIDDEN __attribute__((used, noinline)) static const Type* described() {
    // An abstract class's vtable may hold nothing but zeros, and so gives no sign of where its offsets end.
    dethrow_list_vtable<T, &described, HasVirtualBases<T>::value && !__is_abstract(T)>();
    return type_of<T>();
  }
};
#endif

// An empty member, whose constructors record its holder's vptr. Place is a class that the holder declares.
template <class Place, bool IsActive> struct TypeMarker {
  friend void register_holder(TypeMarker*);
  DETHROW_COMPARES_EQUAL(TypeMarker)
};

template <class Place> struct TypeMarker<Place, true> {
  friend void register_holder(TypeMarker*);

  DETHROW_INLINE constexpr TypeMarker() noexcept : TypeMarker(DETHROW_CONSTANT_EVALUATED || reach(), 0) {}
  DETHROW_INLINE constexpr TypeMarker(const TypeMarker&) noexcept : TypeMarker() {}
  TypeMarker& operator=(const TypeMarker&) = default;
  DETHROW_COMPARES_EQUAL(TypeMarker)

 private:
  DETHROW_INLINE constexpr TypeMarker(bool, int) noexcept {}
  DETHROW_INLINE bool reach() const noexcept { return register_holder(const_cast<TypeMarker*>(this)), true; }
};

// Naming `type` tells the marker which class holds it.
template <class Self, class Marker> struct Holds;
template <class T, class Marker> struct Holds<T*, Marker> : Is<void> {
  friend void register_holder(Marker* marker) { ::dethrow::register_vptr(Access::holder<T>(marker)); }
};

}  // namespace dethrow

#endif
