// The most derived type of a polymorphic object.
#ifndef DETHROW_DYNAMIC_TYPE_HPP
#define DETHROW_DYNAMIC_TYPE_HPP
#pragma GCC system_header

#include "../parts/base_vptrs.hpp"
#include "../core/storage.hpp"
#include "type.hpp"

namespace dethrow {

// Does the class have the virtual function that yields its type? One that compiled code shares cannot be given it.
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

// Such objects are known by their vptr, which their constructors and throw-expressions record.
struct Registration {
  const void* vptr;
  const Type* type;
  Registration* next;
};

extern "C" {
DETHROW_SHARED Registration* dethrow_registry_v1;
}

inline const Type* registered_type(const void* vptr) {
  for (const Registration* r = __atomic_load_n(&dethrow_registry_v1, __ATOMIC_ACQUIRE); r; r = r->next)
    if (r->vptr == vptr) return r->type;
  return nullptr;
}

// A class has further vptrs while it is a base under construction in a class with virtual bases.
DETHROW_COLD inline void add_registration(Registration& first, const void* vptr, const Type* type) {
  if (registered_type(vptr)) return;
  Registration* added = &first;
#if DETHROW_HOSTED
  const Type* unused = nullptr;
  if (!__atomic_compare_exchange_n(&first.type, &unused, type, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    added = static_cast<Registration*>(allocate_for_good(sizeof(Registration)));
    added->type = type;
  }
  __atomic_store_n(&added->vptr, vptr, __ATOMIC_RELAXED);
  added->next = __atomic_load_n(&dethrow_registry_v1, __ATOMIC_RELAXED);
  while (!__atomic_compare_exchange_n(&dethrow_registry_v1, &added->next, added, true, __ATOMIC_RELEASE,
                                      __ATOMIC_RELAXED)) {
  }
#else
  if (first.type) added = static_cast<Registration*>(allocate_for_good(sizeof(Registration)));
  *added = Registration{vptr, type, dethrow_registry_v1};
  dethrow_registry_v1 = added;
#endif
}

template <class T> void register_vptr(const T* object, Yes) {
  static Registration first;
  if (__atomic_load_n(&first.vptr, __ATOMIC_RELAXED) != vptr_of(object))
    add_registration(first, vptr_of(object), type_of<T>());
}
template <class T> void register_vptr(const T*, No) {}
template <class T> void register_vptr(const T* object) { register_vptr(object, Bool<NeedsRegistry<T>::value>()); }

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

template <class T> DETHROW_INLINE Dynamic dynamic_self(const T* self) { return {type_of<T>(), erase(self)}; }

}  // namespace dethrow

#endif
