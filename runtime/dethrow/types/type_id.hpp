// typeid.
#ifndef DETHROW_TYPE_ID_HPP
#define DETHROW_TYPE_ID_HPP
#pragma GCC system_header

#include "dynamic_type.hpp"
#include "../core/standard_errors.hpp"

#if __has_include(<typeinfo>)
namespace std {
#pragma GCC visibility push(default)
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

DETHROW_INLINE const TypeInfo& info_of(const Type* type) noexcept {
  return *reinterpret_cast<const TypeInfo*>(named(type));
}

// A descriptor as a constant of another type. No cast can make one, but each compiler has a way to fold it.
template <class T> struct ConstantInfo {
#ifdef __clang__
  static constexpr const TypeInfo& folded() noexcept {
    return *(__builtin_constant_p((const TypeInfo*)type_of<T>()) ? (const TypeInfo*)type_of<T>()
                                                                 : (const TypeInfo*)type_of<T>());
  }
#else
  static const TypeInfo& value;
  static constexpr const TypeInfo& folded() noexcept { return value; }
#endif

#if DETHROW_TYPE_NAMES
  // Nothing runs when a constant is used, so the name is filled in before the program's own initialisers.
  __attribute__((constructor(101))) static void prepare() { named(type_of<T>()); }
  static constexpr const TypeInfo& get() noexcept { return void(&prepare), folded(); }
#else
  static constexpr const TypeInfo& get() noexcept { return folded(); }
#endif
};

#ifndef __clang__
template <class T> const TypeInfo& ConstantInfo<T>::value = *(const TypeInfo*)(const void*)&Descriptor<T>::value;
#endif

template <class T> DETHROW_INLINE constexpr const TypeInfo& static_type_id() noexcept {
  return DETHROW_CONSTANT_EVALUATED ? ConstantInfo<Plain<T>>::get() : info_of(type_of<T>());
}

// typeid evaluates its operand only if that is a glvalue of a polymorphic class. T is the operand's decltype.
template <class T> struct IsDynamic : Bool<IsReference<T>::value && IsPolymorphic<Plain<T>>::value> {};

template <class T> const TypeInfo& type_id_of(T* object, Yes) noexcept {
  return info_of(::dethrow::dynamic_of(*object).type);
}
template <class T> const TypeInfo& type_id_of(T*, No) noexcept { return static_type_id<T>(); }

template <class T> DETHROW_CONSTEXPR20 const TypeInfo& object_type_id(T&& object) noexcept {
  return ::dethrow::type_id_of(::dethrow::pointer_to(object), IsPolymorphic<Plain<T>>());
}

// What typeid dereferences. A class with an operator* passes as it is.
template <class T>
DETHROW_CONSTEXPR20 T* tested_for_null(T* pointer, Rank<1>) noexcept(!IsPolymorphic<Plain<T>>::value) {
  if (IsPolymorphic<Plain<T>>::value && !pointer) raise_bad_typeid<T>();
  return pointer;
}
template <class Smart> constexpr Smart&& tested_for_null(Smart&& pointer, Rank<0>) noexcept {
  return static_cast<Smart&&>(pointer);
}
template <class Pointer>
constexpr auto non_null(Pointer&& pointer) noexcept(noexcept(::dethrow::tested_for_null(some<Pointer>(), Rank<1>())))
    -> decltype(::dethrow::tested_for_null(some<Pointer>(), Rank<1>())) {
  return ::dethrow::tested_for_null(static_cast<Pointer&&>(pointer), Rank<1>());
}

}  // namespace dethrow

#endif
