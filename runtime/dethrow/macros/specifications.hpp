// Exception specifications. Each macro is given one as it is written: noexcept, noexcept(condition) or throw(types).
#ifndef DETHROW_MACROS_SPECIFICATIONS_HPP
#define DETHROW_MACROS_SPECIFICATIONS_HPP
#pragma GCC system_header

#ifdef DETHROW_NATIVE
#define DETHROW_ENFORCE(...)
#define DETHROW_ENFORCING(specification, ...) __VA_ARGS__
#define DETHROW_DURING(object, ...) __VA_ARGS__

#else
#define DETHROW_ENFORCE(...)                                                                  \
  dethrow_barriers dethrow_outer = 0;                                                         \
  dethrow_barriers* dethrow_barrier __attribute__((cleanup(dethrow_leave_barrier), unused)) = \
      ::dethrow::enter_barrier(DETHROW_SPECIFIED(__VA_ARGS__)::stops, &dethrow_outer);        \
  typename DETHROW_SPECIFIED(__VA_ARGS__)::InBody dethrow_specification DETHROW_UNUSED {}
#define DETHROW_ENFORCING(specification, ...) \
  DETHROW_DURING(typename DETHROW_SPECIFIED(specification)::InExpression(), __VA_ARGS__)
#define DETHROW_DURING(object, ...) (DETHROW_CONSTANT_EVALUATED ? void() : void(object), __VA_ARGS__)

// Where no parenthesis follows, the pasted name is one of the types below. A user's macro may expand to nothing.
#define DETHROW_SPECIFIED(...) ::dethrow::Identity<decltype(DETHROW_SPECIFIED_##__VA_ARGS__{})>
#define DETHROW_SPECIFIED_noexcept(...) ::dethrow::Noexcept<bool(__VA_ARGS__)>
#define DETHROW_SPECIFIED_throw(...) ::dethrow::ThrowsOnly<__VA_ARGS__>
typedef dethrow::Noexcept<true> DETHROW_SPECIFIED_noexcept;
typedef dethrow::Noexcept<false> DETHROW_SPECIFIED_;

// A cleanup attribute cannot name a function of a namespace.
DETHROW_INLINE DETHROW_CONSTEXPR14 void dethrow_leave_barrier(dethrow_barriers** barrier) noexcept {
  dethrow::leave_barrier(barrier);
}
#endif

#endif
