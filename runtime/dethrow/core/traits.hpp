// The few traits that the runtime needs. It includes no library header: the overlay's headers include it.
#ifndef DETHROW_TRAITS_HPP
#define DETHROW_TRAITS_HPP
#pragma GCC system_header

#include "../config.h"

namespace dethrow {

typedef __SIZE_TYPE__ size_t;
typedef __UINTPTR_TYPE__ uintptr_t;

template <bool Value> struct Bool { static constexpr bool value = Value; };
typedef Bool<true> Yes;
typedef Bool<false> No;

// Among overloads that take a Rank, the highest viable one wins.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};

template <class T> struct Is { typedef T type; };
template <class T> using Identity = typename Is<T>::type;
template <class...> struct Types {};
template <class T> T&& some() noexcept;

template <bool, class T = void> struct EnableIf {};
template <class T> struct EnableIf<true, T> : Is<T> {};
template <bool, class A, class B> struct Choose : Is<A> {};
template <class A, class B> struct Choose<false, A, B> : Is<B> {};

template <class, class> struct Same : No {};
template <class T> struct Same<T, T> : Yes {};

template <bool...> struct Flags {};
template <bool... Values> struct Any : Bool<!Same<Flags<false, Values...>, Flags<Values..., false>>::value> {};

template <class T> struct Unreferenced : Is<T> {};
template <class T> struct Unreferenced<T&> : Is<T> {};
template <class T> struct Unreferenced<T&&> : Is<T> {};
template <class T> struct IsReference : Bool<!Same<T, typename Unreferenced<T>::type>::value> {};

template <class T, unsigned char Bits> struct Qualified : Is<T> { static constexpr unsigned char qualifiers = Bits; };
template <class T> struct Unqualified : Qualified<T, 0> {};
template <class T> struct Unqualified<const T> : Qualified<T, 1> {};
template <class T> struct Unqualified<volatile T> : Qualified<T, 2> {};
template <class T> struct Unqualified<const volatile T> : Qualified<T, 3> {};
template <class T> using Plain = typename Unqualified<typename Unreferenced<T>::type>::type;

template <class T> struct Innermost : Is<T> {};
template <class T, size_t N> struct Innermost<T[N]> : Innermost<T> {};
template <class T> struct Innermost<T[]> : Innermost<T> {};

// What is left of a type without its declarator.
template <class T, class U = typename Unqualified<T>::type> struct Specified : Is<T> {};
template <class T, class U> struct Specified<T, U*> : Specified<U> {};
template <class T, class U> struct Specified<T, U&> : Specified<U> {};
template <class T, class U> struct Specified<T, U&&> : Specified<U> {};
template <class T, class U, size_t N> struct Specified<T, U[N]> : Specified<typename Innermost<T>::type> {};
template <class T> using ClassOf = typename Specified<T>::type;

// A declared array or function is a pointer, and a reference stays one.
template <class T> struct IsFunction : Bool<Same<const T, T>::value && Same<volatile T, T>::value &&
                                            !Unqualified<T>::qualifiers && !IsReference<T>::value> {};
template <class T, bool = IsFunction<T>::value> struct ParameterType : Is<T> {};
template <class T> struct ParameterType<T, true> : Is<T*> {};
template <class T> struct ParameterType<T[], false> : Is<T*> {};
template <class T, size_t N> struct ParameterType<T[N], false> : Is<T*> {};
template <class T> using Reference = typename ParameterType<T>::type&;

// The type that `new auto(x)`, or a class template without arguments, stands for in a new-expression of this type.
template <class Pointer> using Deduced = typename Unreferenced<decltype(*some<Pointer>())>::type;

template <class T> auto is_complete(Rank<1>) -> Bool<sizeof(T) != 0>;
template <class T> No is_complete(Rank<0>);

// Specialise it for a type whose destructor does nothing.
template <class T, bool = __is_class(T) || __is_union(T)> struct HasCleanup : No {};
#pragma GCC diagnostic push
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wdeprecated-builtins"
#endif
template <class T> struct HasCleanup<T, true> : Bool<!__has_trivial_destructor(T)> {};
#pragma GCC diagnostic pop

// Must a throw destroy a variable or member that is declared as a T?
template <class T> struct NeedsCleanup : HasCleanup<typename Unqualified<typename Innermost<Plain<T>>::type>::type> {};
template <class T> struct NeedsCleanup<T&> : No {};
template <class T> struct NeedsCleanup<T&&> : No {};

template <class T> DETHROW_INLINE constexpr T* pointer_to(T& object) noexcept {
#if defined(__clang__) || __GNUC__ >= 7
  return __builtin_addressof(object);
#else
  return reinterpret_cast<T*>(&const_cast<char&>(reinterpret_cast<const volatile char&>(object)));
#endif
}

DETHROW_INLINE constexpr void* erase(const volatile void* pointer) noexcept { return const_cast<void*>(pointer); }

template <class... T> DETHROW_INLINE DETHROW_CONSTEXPR14 void ignore(T...) noexcept {}

inline bool contains(const void* object, size_t size, const void* address) {
  return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(object) < size;
}

}  // namespace dethrow

// For an empty member or base that is added to a class whose comparisons are defaulted.
#if __cpp_impl_three_way_comparison >= 201907L
#define DETHROW_COMPARES_EQUAL(Class)                                    \
  constexpr bool operator==(const Class&) const noexcept { return true; } \
  template <class Int = int> constexpr auto operator<=>(const Class&) const noexcept { return Int() <=> Int(); }
#else
#define DETHROW_COMPARES_EQUAL(Class)
#endif

#endif
