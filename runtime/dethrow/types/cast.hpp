// dynamic_cast and typeid.
#ifndef DETHROW_CAST_HPP
#define DETHROW_CAST_HPP
#pragma GCC system_header

#include "dynamic_type.hpp"
#include "../core/exception.hpp"

#if __has_include(<typeinfo>)
namespace std {
#pragma GCC visibility push(default)
class bad_cast;
class bad_typeid;
class type_info;
#pragma GCC visibility pop
}  // namespace std
#endif

namespace dethrow {

#if __has_include(<typeinfo>)
typedef std::type_info TypeInfo;
#else
struct TypeInfo {
  TypeInfo(const TypeInfo&) = delete;
  bool operator==(const TypeInfo& other) const { return this == &other; }
  bool operator!=(const TypeInfo& other) const { return this != &other; }
  bool before(const TypeInfo& other) const { return this < &other; }
  size_t hash_code() const { return reinterpret_cast<uintptr_t>(this); }
  const char* name() const { return ""; }
};
#endif

#if DETHROW_TYPE_NAMES
// These classes hold nothing but a vptr, so they can be thrown without their header.
extern const void* const bad_cast_vtable[] __asm__("_ZTVSt8bad_cast") __attribute__((visibility("default")));
extern const void* const bad_typeid_vtable[] __asm__("_ZTVSt10bad_typeid") __attribute__((visibility("default")));

inline const char* what_of_standard_exception(const void* object) {
  enum { what_slot = 2 };
  return static_cast<const char* (*const*)(const void*)>(vptr_of(object))[what_slot](object);
}

DETHROW_NORETURN DETHROW_COLD inline void raise_by_vtable(const void* const* vtable) {
  void* object;
  Exception* exception = allocate_with_object<Exception>(sizeof vtable, object);
  *static_cast<const void**>(object) = vtable + 2;
  const Type* type = static_cast<const Type*>(vtable[1]);
  *exception = Exception{type, object, nullptr, 1, nullptr, nullptr, &what_of_standard_exception};
  propagate(exception);
}

template <class> DETHROW_NORETURN void raise_bad_cast() { raise_by_vtable(bad_cast_vtable); }
template <class> DETHROW_NORETURN void raise_bad_typeid() { raise_by_vtable(bad_typeid_vtable); }

#else
struct BadType {};

// A unit that has not defined the standard class throws one that only `catch (...)` catches.
template <class Standard, class Dependent> DETHROW_NORETURN void raise_if_defined() {
  typedef typename Choose<sizeof(Dependent*) != 0, Standard, void>::type Wanted;
  typedef typename Choose<decltype(is_complete<Wanted>(Rank<1>()))::value, Wanted, BadType>::type Available;
  raise(::new (Throwing{}) Available(), nullptr, 0);
}

#if __has_include(<typeinfo>)
template <class T> DETHROW_NORETURN void raise_bad_cast() { raise_if_defined<std::bad_cast, T>(); }
template <class T> DETHROW_NORETURN void raise_bad_typeid() { raise_if_defined<std::bad_typeid, T>(); }
#else
template <class T> DETHROW_NORETURN void raise_bad_cast() { raise_if_defined<BadType, T>(); }
template <class T> DETHROW_NORETURN void raise_bad_typeid() { raise_if_defined<BadType, T>(); }
#endif
#endif

// Is From a public, unambiguous base of To that is not virtual, nor within a virtual one?
template <class To, class From> auto has_fixed_base(Rank<1>) -> decltype(void(static_cast<To*>(some<From*>())), Yes());
template <class To, class From> No has_fixed_base(Rank<0>);

template <class To, class From> struct Cast {
  // Only a To at one address can hold the source. A static_cast would yield it, but there may be no To there.
  static void* down(const Dynamic& whole, void* source, Yes) {
    const uintptr_t address = reinterpret_cast<uintptr_t>(source), aligned = alignof(To) * 16;
    const uintptr_t offset = reinterpret_cast<uintptr_t>(static_cast<From*>(reinterpret_cast<To*>(aligned))) - aligned;
    return find_in(whole, type_of<To>(), reinterpret_cast<void*>(address - offset), true);
  }
  static void* down(const Dynamic& whole, void* source, No) {
    return __is_base_of(From, To) ? cast_down(whole, type_of<From>(), source, type_of<To>()) : nullptr;
  }

  __attribute__((noinline)) static To* search(const volatile From* source) {
    const Dynamic whole = dynamic_of(*source);
    void* derived = down(whole, erase(source), decltype(has_fixed_base<To, From>(Rank<1>()))());
    return static_cast<To*>(derived ? derived : cast_across(whole, type_of<From>(), erase(source), type_of<To>()));
  }

#if DETHROW_HOSTED && defined(__LP64__)
  // The source's vptr settles the answer, so answers are remembered by vptr. One word holds both, which needs no lock:
  // the vptr above, and the distance from source to target below.
  static constexpr unsigned distance_bits = 16, slots = 16;
  static constexpr short fails = -32768;
  static uintptr_t answers[slots];

  static uintptr_t& slot_for(uintptr_t vptr) { return answers[(vptr >> 3 ^ vptr >> 7) % slots]; }

  DETHROW_INLINE static To* of(const volatile From* source) {
    const uintptr_t vptr = reinterpret_cast<uintptr_t>(vptr_of(source));
    const uintptr_t answer = __atomic_load_n(&slot_for(vptr), __ATOMIC_RELAXED);
    if (!DETHROW_LIKELY(answer >> distance_bits == vptr)) return learn(source, vptr);
    const short distance = static_cast<short>(answer);
    return distance == fails ? nullptr : reinterpret_cast<To*>(static_cast<char*>(erase(source)) + distance);
  }

  __attribute__((noinline)) static To* learn(const volatile From* source, uintptr_t vptr) {
    To* target = search(source);
    const long distance = target ? static_cast<char*>(erase(target)) - static_cast<char*>(erase(source)) : fails;
    // A failure may only mean that the object's class has not been registered yet.
    const bool settled = target ? distance > fails && distance < -fails : HasVirtualType<From>::value;
    const uintptr_t answer = vptr << distance_bits | static_cast<unsigned short>(distance);
    if (settled && answer >> distance_bits == vptr) __atomic_store_n(&slot_for(vptr), answer, __ATOMIC_RELAXED);
    return target;
  }
#else
  DETHROW_INLINE static To* of(const volatile From* source) { return search(source); }
#endif
};

#if DETHROW_HOSTED && defined(__LP64__)
template <class To, class From> uintptr_t Cast<To, From>::answers[slots];
#endif

// An up-cast and a cast to void* need no type information.
template <class To, class From>
struct IsStaticCast : Bool<Same<Plain<To>, Plain<From>>::value || __is_base_of(Plain<To>, Plain<From>)> {};

template <class To, class From> DETHROW_INLINE constexpr To* cast_pointer(From* source, Yes) noexcept {
  return (To*)source;
}
template <class To, class From> DETHROW_INLINE To* cast_pointer(From* source, No, Yes) noexcept {
  return dynamic_cast<To*>(source);
}
template <class To, class From> DETHROW_INLINE To* cast_pointer(From* source, No, No) noexcept {
  static_assert(IsPolymorphic<Plain<From>>::value, "dynamic_cast needs a polymorphic source");
  return source ? Cast<Plain<To>, Plain<From>>::of(source) : nullptr;
}
template <class To, class From> DETHROW_INLINE To* cast_pointer(From* source, No) noexcept {
  return cast_pointer<To>(source, No(), Same<Plain<To>, void>());
}

template <class To, class From>
using IfCastable = typename EnableIf<IsStaticCast<To, From>::value || IsPolymorphic<Plain<From>>::value>::type;

template <class Pointer> struct Target {};
template <class T> struct Target<T*> : Is<T> {};

template <class Result, class From, class To = typename Target<Plain<Result>>::type, class = IfCastable<To, From>,
          class = typename EnableIf<!IsReference<Result>::value>::type>
DETHROW_INLINE constexpr Result cast(From* source) noexcept {
  return cast_pointer<To>(source, Bool<IsStaticCast<To, From>::value>());
}

template <class To> DETHROW_INLINE constexpr To& checked(To* target) {
  return target ? *target : (raise_bad_cast<To>(), *target);
}

template <class Result, class Source, class To = typename Unreferenced<Result>::type,
          class = typename EnableIf<IsReference<Result>::value>::type, class = IfCastable<To, Source>>
DETHROW_INLINE constexpr Result cast(Source&& source) noexcept(IsStaticCast<To, Source>::value) {
  return static_cast<Result>(checked(cast_pointer<To>(pointer_to(source), Bool<IsStaticCast<To, Source>::value>())));
}

DETHROW_INLINE const TypeInfo& info_of(const Type* type) noexcept {
  return *reinterpret_cast<const TypeInfo*>(named(type));
}

template <class T> DETHROW_INLINE const TypeInfo& static_type_id() noexcept { return info_of(type_of<T>()); }

// typeid evaluates its operand only if that is a glvalue of a polymorphic class. T is the operand's decltype.
template <class T> struct IsDynamic : Bool<IsReference<T>::value && IsPolymorphic<Plain<T>>::value> {};

template <class T> const TypeInfo& type_id_of(T* object, Yes) noexcept { return info_of(dynamic_of(*object).type); }
template <class T> const TypeInfo& type_id_of(T*, No) noexcept { return static_type_id<T>(); }

template <class T> const TypeInfo& object_type_id(T&& object) noexcept {
  return type_id_of(pointer_to(object), IsPolymorphic<Plain<T>>());
}

template <class T> const TypeInfo& pointee_type_id(T* pointer, Rank<1>) noexcept(!IsPolymorphic<Plain<T>>::value) {
  if (!pointer) raise_bad_typeid<T>();
  return type_id_of(pointer, IsPolymorphic<Plain<T>>());
}
template <class Smart> const TypeInfo& pointee_type_id(Smart&& pointer, Rank<0>) {
  return object_type_id(*static_cast<Smart&&>(pointer));
}

}  // namespace dethrow

#endif
