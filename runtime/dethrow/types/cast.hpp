// dynamic_cast.
#ifndef DETHROW_CAST_HPP
#define DETHROW_CAST_HPP
#pragma GCC system_header

#include "dynamic_type.hpp"
#include "../core/standard_errors.hpp"

namespace dethrow {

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
    void* derived = down(whole, dethrow::erase(source), decltype(has_fixed_base<To, From>(Rank<1>()))());
    if (derived) return static_cast<To*>(derived);
    return static_cast<To*>(cast_across(whole, type_of<From>(), dethrow::erase(source), type_of<To>()));
  }

#if DETHROW_HOSTED && defined(__LP64__)
  // The source's vptr settles the answer, so answers are remembered by vptr. One word holds both, which needs no lock:
  // the vptr above, and the distance from source to target below.
  static constexpr unsigned distance_bits = 16, slots = 16;
  static constexpr short fails = -32768;
  static uintptr_t answers[slots];

  static uintptr_t& slot_for(uintptr_t vptr) { return answers[(vptr >> 3 ^ vptr >> 7) % slots]; }

  DETHROW_INLINE static To* of(const volatile From* source) {
    const uintptr_t vptr = reinterpret_cast<uintptr_t>(dethrow::vptr_of(source));
    const uintptr_t answer = __atomic_load_n(&slot_for(vptr), __ATOMIC_RELAXED);
    if (!DETHROW_LIKELY(answer >> distance_bits == vptr)) return learn(source, vptr);
    const short distance = static_cast<short>(answer);
    return distance == fails ? nullptr : reinterpret_cast<To*>(static_cast<char*>(dethrow::erase(source)) + distance);
  }

  __attribute__((noinline)) static To* learn(const volatile From* source, uintptr_t vptr) {
    To* target = search(source);
    const long distance =
        target ? static_cast<char*>(dethrow::erase(target)) - static_cast<char*>(dethrow::erase(source)) : fails;
    // A failure may only mean that the object's class has not been registered yet.
    const bool settled = target ? distance > fails && distance < -fails : has_known_type(*source);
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
template <class To, class From> DETHROW_INLINE DETHROW_CONSTEXPR20 To* cast_pointer(From* source, No, Yes) noexcept {
  return dynamic_cast<To*>(source);
}

#if __cpp_constexpr >= 201907L
// The compiler refuses to look at a To that is not there, which makes the question no constant.
template <class To> constexpr bool exists(const volatile To* object) noexcept {
  return dynamic_cast<const volatile void*>(object) != nullptr;
}
template <class To, class From> constexpr To* cast_constant(From* source, Yes) noexcept {
  return __builtin_constant_p(::dethrow::exists<To>(static_cast<To*>(source))) ? static_cast<To*>(source) : nullptr;
}
template <class To, class From> To* cast_constant(From*, No) noexcept { __builtin_unreachable(); }
#endif

template <class To, class From> DETHROW_INLINE DETHROW_CONSTEXPR20 To* cast_pointer(From* source, No, No) noexcept {
  static_assert(IsPolymorphic<Plain<From>>::value, "dynamic_cast needs a polymorphic source");
  if (!source) return nullptr;
#if __cpp_constexpr >= 201907L
  if (DETHROW_CONSTANT_EVALUATED)
    return ::dethrow::cast_constant<To>(source, decltype(has_fixed_base<To, From>(Rank<1>()))());
#endif
  return Cast<Plain<To>, Plain<From>>::of(source);
}
template <class To, class From> DETHROW_INLINE DETHROW_CONSTEXPR20 To* cast_pointer(From* source, No) noexcept {
  return ::dethrow::cast_pointer<To>(source, No(), Same<Plain<To>, void>());
}

// Whether [expr.dynamic.cast] allows it. Access to a base is not checked, since that depends on who asks.
template <class To, class From, bool = Same<Plain<To>, void>::value,
          bool = __is_class(Plain<To>) && __is_class(Plain<From>)>
struct IsCastable : No {};
template <class To, class From> struct IsCastable<To, From, true, false> : IsPolymorphic<Plain<From>> {};
template <class To, class From>
struct IsCastable<To, From, false, true>
    : Bool<IsStaticCast<To, From>::value ? IsReachable<Plain<From>, Plain<To>>::value
                                         : IsPolymorphic<Plain<From>>::value> {};

template <class To, class From>
using IfCastable = typename EnableIf<IsCastable<To, From>::value &&
                                     !(Unqualified<From>::qualifiers & ~Unqualified<To>::qualifiers)>::type;

template <class Pointer> struct Target {};
template <class T> struct Target<T*> : Is<T> {};

template <class Result, class From, class To = typename Target<Plain<Result>>::type, class = IfCastable<To, From>,
          class = typename EnableIf<!IsReference<Result>::value>::type>
DETHROW_INLINE constexpr Result cast(From* source) noexcept {
  return ::dethrow::cast_pointer<To>(source, Bool<IsStaticCast<To, From>::value>());
}

template <class To> DETHROW_INLINE constexpr To& checked(To* target) {
  return target ? *target : (raise_bad_cast<To>(), *target);
}

template <class Result, class Source, class To = typename Unreferenced<Result>::type,
          class = typename EnableIf<IsReference<Result>::value>::type,
          class = IfCastable<To, typename Unreferenced<Source>::type>>
DETHROW_INLINE constexpr Result cast(Source&& source) noexcept(IsStaticCast<To, Source>::value) {
  return static_cast<Result>(::dethrow::checked(
      ::dethrow::cast_pointer<To>(::dethrow::pointer_to(source), Bool<IsStaticCast<To, Source>::value>())));
}

}  // namespace dethrow

#endif
