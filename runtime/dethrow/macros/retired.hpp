// Macros that earlier versions wrote. Source that has them keeps working.
#ifndef DETHROW_MACROS_RETIRED_HPP
#define DETHROW_MACROS_RETIRED_HPP
#pragma GCC system_header

#define DETHROW_NOEXCEPT DETHROW_ENFORCE(noexcept)
#define DETHROW_NOEXCEPT_IF(...) DETHROW_ENFORCE(noexcept(__VA_ARGS__))
#define DETHROW_THROWS_ONLY(...) DETHROW_ENFORCE(throw(__VA_ARGS__))
#define DETHROW_NOTHROW(...) DETHROW_ENFORCING(noexcept, __VA_ARGS__)
#define DETHROW_NOTHROW_IF(condition, ...) DETHROW_ENFORCING(noexcept condition, __VA_ARGS__)
#define DETHROW_VOLATILE_PACK(pack) DETHROW_VOLATILE(pack...)
#define DETHROW_IN_ANY_PLACE(...) DETHROW_IN_PLACE_OF((::dethrow::Never()), __VA_ARGS__)
#define DETHROW_REFERENCE(...) ::dethrow::Reference<__VA_ARGS__>
#define DETHROW_ATTEMPT ::dethrow::Attempt dethrow_attempt DETHROW_UNUSED
#define DETHROW_PLACED_NEW(...) DETHROW_NEW_FROM(usual, __VA_ARGS__)
#define DETHROW_GLOBAL_NEW(...) DETHROW_NEW_FROM(global, __VA_ARGS__)

// These add a virtual function on every target. The runtime's own classes use them too.
#define DETHROW_POLYMORPHIC_ROOT DETHROW_POLYMORPHIC()
#define DETHROW_MAYBE_POLYMORPHIC(...) DETHROW_BASES(__VA_ARGS__) DETHROW_TYPE_FUNCTION
#define DETHROW_ACCESS DETHROW_CLASS(opaque())

#ifdef DETHROW_NATIVE
#define DETHROW_POLYMORPHIC(...)
#define DETHROW_DESTRUCTOR_IS_NOEXCEPT true
#define DETHROW_TYPEID_OF_POINTEE(...) typeid(*(__VA_ARGS__))
#define DETHROW_ADOPT(count, ...) __VA_ARGS__
#define DETHROW_NOTHROW_OPERATOR(name)
#define DETHROW_HANDLERS ::dethrow::Attempt

#else
#define DETHROW_POLYMORPHIC(...) DETHROW_HERITAGE(true, __VA_ARGS__) virtual DETHROW_TYPE_FUNCTION
#define DETHROW_DESTRUCTOR_IS_NOEXCEPT ::dethrow::NeverThrows<decltype(this)>::value
#define DETHROW_TYPEID_OF_POINTEE(...) DETHROW_TYPEID_OF(*::dethrow::non_null((__VA_ARGS__)))
#define DETHROW_ADOPT(count, ...) ::dethrow::adopt_elements(count, __VA_ARGS__)
#define DETHROW_HANDLERS ::dethrow::Signal(this), ::dethrow::attempt
#define DETHROW_NOTHROW_OPERATOR(name)                                                    \
  __attribute__((weak)) void* operator name(::dethrow::size_t size, const ::std::nothrow_t&) noexcept { \
    DETHROW_TRY { return operator name(size); }                                           \
    DETHROW_CATCH_TYPE(...) { return nullptr; }                                           \
    DETHROW_END_TRY                                                                       \
  }

namespace std {
struct nothrow_t;
}
#endif

#endif
