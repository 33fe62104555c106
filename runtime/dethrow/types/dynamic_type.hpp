// The most derived type of a polymorphic object.
#ifndef DETHROW_DYNAMIC_TYPE_HPP
#define DETHROW_DYNAMIC_TYPE_HPP
#pragma GCC system_header

#include "../core/borrowed_blocks.hpp"
#include "../parts/base_vptrs.hpp"
#include "registry.hpp"

namespace dethrow {

// Does the class have the virtual function that yields its type? One that untranslated code may share has none.
template <class T, class = BasesOf<T>> struct HasVirtualType;
template <class T, class... B>
struct HasVirtualType<T, Types<B...>> : Any<HeritageOf<T>::has_virtual_type, HasVirtualType<B>::value...> {};

template <class T> struct IsPolymorphic : Bool<__is_polymorphic(typename Choose<__is_class(T), T, No>::type)> {};

// Could a pointer to a class without that function point into a T?
template <class T, class = BasesOf<T>> struct NeedsRegistry;
template <class T, class... B>
struct NeedsRegistry<T, Types<B...>>
    : Any<IsPolymorphic<T>::value && !HasVirtualType<T>::value, NeedsRegistry<B>::value...> {};

template <class... B> using AnyNeedsRegistry = Any<NeedsRegistry<Plain<B>>::value...>;

// Such objects are known by their vptr.
template <class T> DETHROW_MODULE_DATA __attribute__((noinline)) void register_vptr(const T* object, Yes) {
  static Registration first;
  if (__atomic_load_n(&first.vptr, __ATOMIC_RELAXED) != vptr_of(object))
    add_registration(&first, vptr_of(object), type_of<T>());
}
template <class T> void register_vptr(const T*, No) {}
template <class T> void register_vptr(const T* object) {
  if (NeedsRegistry<T>::value && HasVirtualBases<T>::value) allow_borrowing();
  register_vptr(object, Bool<NeedsRegistry<T>::value>());
}

template <class T> Dynamic dynamic_of(const T& object, Yes) { return Access::dynamic(object); }

// A vtable that was compiled with RTTI has its type_info just before the virtual functions.
inline const Type* compiled_type(const void* object) {
  return DETHROW_TYPE_NAMES ? static_cast<const Type* const*>(vptr_of(object))[-1] : nullptr;
}

// A complete object, whose type is null if its vptr does not tell.
inline Dynamic known_object(void* whole) {
  const Type* const compiled = compiled_type(whole);
  return {compiled ? compiled : registered_type(vptr_of(whole)), whole};
}

template <class T> Dynamic dynamic_of(const T& object, No) {
  const Dynamic whole = known_object(erase(dynamic_cast<const void*>(pointer_to(object))));
  return whole.type ? whole : Dynamic{type_of<T>(), erase(pointer_to(object))};
}

template <class T>
auto has_callable_type(Rank<1>) -> decltype(void(Access::dynamic(some<const T&>())), Bool<HasVirtualType<T>::value>());
template <class T> No has_callable_type(Rank<0>);

template <class T> Dynamic dynamic_of(const volatile T& object) {
  return dynamic_of(const_cast<const T&>(object), decltype(has_callable_type<T>(Rank<1>()))());
}

// Until it is, the object is taken for a T.
template <class T> bool has_known_type(const volatile T& object) {
  return HasVirtualType<T>::value || known_object(erase(dynamic_cast<const volatile void*>(pointer_to(object)))).type;
}

template <class T> DETHROW_INLINE Dynamic dynamic_self(const T* self) { return {type_of<T>(), erase(self)}; }

}  // namespace dethrow

#endif
