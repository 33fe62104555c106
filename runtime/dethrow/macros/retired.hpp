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
#define DETHROW_ATTEMPT_BEGIN DETHROW_FUNCTION_TRY(attempt)
#define DETHROW_ATTEMPT_END DETHROW_FUNCTION_TRY(attempted)
#define DETHROW_CLASS_OF(variable) ::dethrow::ClassOf<decltype(variable)>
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

// Guards.
#define DETHROW_GUARD_REFERENT(reference) DETHROW_GUARD(reference, referent)
#define DETHROW_GUARD_LIST(list) DETHROW_GUARD(list, elements)
#define DETHROW_GUARD_UNINITIALIZED(variable) DETHROW_GUARD(variable, uninitialized)
#define DETHROW_GUARDED(variable) DETHROW_GUARD(variable, branch)
#define DETHROW_REMAINS(array) DETHROW_GUARD(array, remains)
#define DETHROW_WATCH_REMAINS(array) DETHROW_GUARD(array, watched)
#define DETHROW_PARAMETER_PACK(parameters) DETHROW_GUARD(parameters, pack)
#define DETHROW_IN_WINDOW(...) DETHROW_IN_PLACE(default, __VA_ARGS__)
#define DETHROW_IN_WINDOW_BRACED(...) DETHROW_IN_PLACE(braced, __VA_ARGS__)

// Objects with no name.
#define DETHROW_LANDED_AS(...) DETHROW_LANDING(converted, __VA_ARGS__)
#define DETHROW_WITHIN(...) DETHROW_LANDING(within, __VA_ARGS__)
#define DETHROW_ANCHORED(...) DETHROW_LANDING(around, __VA_ARGS__)
#define DETHROW_ANCHOR_CAPTURE DETHROW_LANDING(capture, dethrow_anchor)
#define DETHROW_CAPTURE(variable) variable = DETHROW_COPY(variable)
#define DETHROW_ELEMENT(...) DETHROW_LAST_ELEMENT(0, __VA_ARGS__)
#ifdef DETHROW_NATIVE
#define DETHROW_KEEPING_VALUE(...) __VA_ARGS__
#define DETHROW_KEEPING_VALUE_AS(Type, ...) __VA_ARGS__
#define DETHROW_KEPT(...) __VA_ARGS__
#define DETHROW_KEPT_AS(Type, ...) __VA_ARGS__
#define DETHROW_BUILD_DEFAULT(variable) decltype(variable)()
#else
#include "../unnamed/retired.hpp"
#define DETHROW_KEEPING_VALUE(...) \
  ::dethrow::place_keeping([&](::dethrow::Keeper& dethrow_keeper) { return __VA_ARGS__; })
#define DETHROW_KEEPING_VALUE_AS(Type, ...) \
  ::dethrow::place_keeping([&](::dethrow::Keeper& dethrow_keeper) -> DETHROW_UNWRAP Type { return __VA_ARGS__; })
#define DETHROW_KEPT(...) dethrow_keeper.keep(::new (dethrow_keeper) auto(__VA_ARGS__))
#define DETHROW_KEPT_AS(Type, ...) \
  dethrow_keeper.keep(::new (dethrow_keeper)::dethrow::Converted<DETHROW_UNWRAP Type>{__VA_ARGS__}).value
#define DETHROW_BUILD_DEFAULT(variable) ::dethrow::build_default<::dethrow::Plain<decltype(variable)>>()
#endif

// Constructors, destructors and markers.
#define DETHROW_IF_OMITTED(member, ...) DETHROW_OMITTED(= __VA_ARGS__)
#define DETHROW_DELEGATING_CONSTRUCTOR DETHROW_BODY(delegated)
#define DETHROW_THROWING_DESTRUCTOR DETHROW_BODY(destroys)
#define DETHROW_DESTRUCTOR_TRY DETHROW_BODY(handles)
#define DETHROW_MARK_COPY DETHROW_MARK_copied
#define DETHROW_MARK_BEFORE DETHROW_MARK_before
#define DETHROW_MARK_START DETHROW_MARK_start
#define DETHROW_MARK_END DETHROW_MARK_end
#define DETHROW_MARK_DESTROYED DETHROW_MARK_destroyed
#define DETHROW_MARK_DESTROYING DETHROW_MARK_destroying
#define DETHROW_MARK_BASES DETHROW_MARK_bases
#define DETHROW_MARK_VIRTUAL_BASES DETHROW_MARK_virtual_bases
#define DETHROW_NAME(Class) DETHROW_MARK_name(Class, )
#define DETHROW_REMEMBER_VPTRS(Class) DETHROW_MARK_vptrs(Class, )
#define DETHROW_REGISTER(Class, ...) \
  DETHROW_MARKER(Class, type, Registering, 0, ::dethrow::AnyNeedsRegistry<__VA_ARGS__>)
#define DETHROW_REGISTER_ROOT(Class) DETHROW_MARKER(Class, type, Registering, 0, ::dethrow::Yes)

#endif
