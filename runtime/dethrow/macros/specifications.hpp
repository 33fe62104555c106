// Functions that must not throw.
#ifndef DETHROW_MACROS_SPECIFICATIONS_HPP
#define DETHROW_MACROS_SPECIFICATIONS_HPP
#pragma GCC system_header

#ifdef DETHROW_NATIVE
#define DETHROW_NOEXCEPT_IF(...)
#define DETHROW_NOEXCEPT
#define DETHROW_DESTRUCTOR_IS_NOEXCEPT true
#define DETHROW_DURING(object, ...) __VA_ARGS__
#define DETHROW_NOTHROW(...) __VA_ARGS__
#define DETHROW_NOTHROW_IF(condition, ...) __VA_ARGS__
#define DETHROW_THROWS_ONLY(...)

#else
#define DETHROW_NOEXCEPT_IF(...)                                                 \
  bool dethrow_barrier __attribute__((cleanup(dethrow_leave_barrier), unused)) = \
      ::dethrow::enter_barrier(::dethrow::Bool<bool(__VA_ARGS__)>::value)
#define DETHROW_NOEXCEPT DETHROW_NOEXCEPT_IF(true)
#define DETHROW_DESTRUCTOR_IS_NOEXCEPT decltype(::dethrow::Access::never_throws(this, ::dethrow::Rank<1>()))::value
#define DETHROW_DURING(object, ...) (DETHROW_CONSTANT_EVALUATED ? void() : void(object), __VA_ARGS__)
#define DETHROW_NOTHROW(...) DETHROW_DURING(::dethrow::Barrier(), __VA_ARGS__)
#define DETHROW_NOTHROW_IF(condition, ...) DETHROW_DURING(::dethrow::Barrier(bool condition), __VA_ARGS__)
#define DETHROW_THROWS_ONLY(...) ::dethrow::Specification<__VA_ARGS__> dethrow_specification

// A cleanup attribute cannot name a function of a namespace.
DETHROW_INLINE DETHROW_CONSTEXPR14 void dethrow_leave_barrier(const bool* applies) noexcept {
  dethrow::leave_barrier(applies);
}
#endif

#endif
