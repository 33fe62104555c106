// What neither dialect can say, and what both are made of. docs/macros.md describes each.
#ifndef DETHROW_MACROS_HPP
#define DETHROW_MACROS_HPP
#pragma GCC system_header

#include "macros/each.h"

// No expansion has a comma outside parentheses, since it may become the argument of a user's macro.

// Try blocks. The chain has no loop or switch, so break, continue, return and goto work in it.

#define DETHROW_TRY                                                 \
  {                                                                 \
    struct dethrow_tag;                                             \
    ::dethrow::TryFrame<dethrow_tag> dethrow_try;                   \
    ::dethrow::NoHandlers dethrow_handler DETHROW_UNUSED = {};      \
    if (DETHROW_CONSTANT_EVALUATED || DETHROW_LIKELY(!DETHROW_SETJMP(dethrow_try.buffer))) {
#define DETHROW_CATCH_TYPE(...)                                                                                  \
  }                                                                                                              \
  else if (decltype(::dethrow::Handler<decltype(dethrow_handler), void(__VA_ARGS__)>{dethrow_try})               \
               dethrow_handler = {dethrow_try}) {                                                                \
    ::dethrow::CatchScope dethrow_caught(dethrow_try);
#define DETHROW_CATCH(name, ...)                                                   \
  DETHROW_CATCH_TYPE(__VA_ARGS__)                                                  \
  typename decltype(::dethrow::ParameterType<__VA_ARGS__>())::type name DETHROW_UNUSED = \
      ::dethrow::caught_value<decltype(dethrow_handler)>(dethrow_try);             \
  ::dethrow::Guard<decltype(name)> dethrow_caught_guard DETHROW_UNUSED(name);
#define DETHROW_END_TRY                                                     \
  }                                                                         \
  else {                                                                    \
    (::dethrow::EndTry<dethrow_tag, decltype(dethrow_handler)>::define());  \
    __builtin_unreachable();                                                \
  }                                                                         \
  }

#define DETHROW_VOLATILE(variable) ::dethrow::escape(variable)
#define DETHROW_VOLATILE_PACK(pack) ::dethrow::ignore((::dethrow::escape(pack), 0)...)

// A constructor with a function-try-block delegates to one whose first parameter is DETHROW_ATTEMPT.
#define DETHROW_ATTEMPT ::dethrow::Attempt
#define DETHROW_HANDLERS ::dethrow::Signal(this), ::dethrow::attempt
#define DETHROW_HOLD(...) ::dethrow::guard_parameters(nullptr DETHROW_OWNED_ALL(__VA_ARGS__))
// That one has these before its initializers and after its body, for DETHROW_NATIVE's sake.
#define DETHROW_ATTEMPT_BEGIN
#define DETHROW_ATTEMPT_END

// Throwing.

#if DETHROW_HOSTED
#define DETHROW_HERE __FILE__, __LINE__
#else
#define DETHROW_HERE nullptr, 0
#endif
#define DETHROW_THROW(...) ::dethrow::raise(::new (::dethrow::Throwing{}) auto(__VA_ARGS__), DETHROW_HERE)
#define DETHROW_RETHROW() ::dethrow::rethrow()
#define DETHROW_MOVE(local) static_cast<typename ::dethrow::Unreferenced<decltype(local)>::type&&>(local)
#define DETHROW_IN_PLACE_OF(other_arm, ...) (__VA_ARGS__, ::dethrow::unreachable<decltype(other_arm)>())
#define DETHROW_IN_ANY_PLACE(...) (__VA_ARGS__, ::dethrow::Never())

// Functions that must not throw.

#define DETHROW_NOEXCEPT_IF(...)                                                 \
  bool dethrow_barrier __attribute__((cleanup(dethrow_leave_barrier), unused)) = \
      ::dethrow::enter_barrier(::dethrow::Bool<bool(__VA_ARGS__)>::value)
#define DETHROW_NOEXCEPT DETHROW_NOEXCEPT_IF(true)
#define DETHROW_DESTRUCTOR_IS_NOEXCEPT decltype(::dethrow::Access::never_throws(this, ::dethrow::Rank<1>()))::value
#define DETHROW_DURING(object, ...) (DETHROW_CONSTANT_EVALUATED ? void() : void(object), __VA_ARGS__)
#define DETHROW_NOTHROW(...) DETHROW_DURING(::dethrow::Barrier(), __VA_ARGS__)
#define DETHROW_NOTHROW_IF(condition, ...) DETHROW_DURING(::dethrow::Barrier(bool condition), __VA_ARGS__)
#define DETHROW_THROWS_ONLY(...) ::dethrow::Specification<__VA_ARGS__> dethrow_specification

// Variables and parameters.

#define DETHROW_GUARD_NAME(variable) DETHROW_PASTE(dethrow_guard_, variable)
#define DETHROW_GUARD(variable) \
  ::dethrow::Guard<decltype(variable)> DETHROW_GUARD_NAME(variable) DETHROW_UNUSED(variable)
#define DETHROW_GUARD_UNINITIALIZED(variable)                            \
  ::dethrow::LateGuard<decltype(variable)> DETHROW_GUARD_NAME(variable); \
  DETHROW_GUARD_NAME(variable).arm(variable)
#define DETHROW_GUARD_LIST(list) \
  ::dethrow::ListGuard<::dethrow::Plain<decltype(list)>> DETHROW_PASTE(dethrow_elements_of_, list)(list)
#define DETHROW_GUARDED(variable) \
  if (::dethrow::BranchGuard<decltype(variable)> dethrow_branch_guard{variable}) {} else
#define DETHROW_GUARD_REFERENT(reference) \
  ::dethrow::Guard<::dethrow::Plain<decltype(reference)>> DETHROW_GUARD_NAME(reference) DETHROW_UNUSED(reference)
#define DETHROW_CLASS_OF(variable) ::dethrow::ClassOf<decltype(variable)>
#define DETHROW_IN_WINDOW(...) (::dethrow::Windowed<__VA_ARGS__>(::dethrow::No()).value)
#define DETHROW_IN_WINDOW_BRACED(...) (::dethrow::Windowed<__VA_ARGS__>(::dethrow::Yes()).value)
#define DETHROW_BIND_COPY(names, ...) &&[DETHROW_UNWRAP names] = ::dethrow::copy_array(__VA_ARGS__).elements
#define DETHROW_REMAINS(array) ::dethrow::Remains DETHROW_PASTE(dethrow_remains_of_, array)
#define DETHROW_WATCH_REMAINS(array) DETHROW_PASTE(dethrow_remains_of_, array).watch(array)

#define DETHROW_OWNED(x) \
  , ::dethrow::own<decltype(x)>(x, ::dethrow::Bool<::dethrow::NeedsCleanup<decltype(x)>::value>())
#define DETHROW_PARAMETERS(...) const auto& dethrow_parameters DETHROW_UNUSED = DETHROW_HOLD(__VA_ARGS__)
#define DETHROW_CONSTRUCTOR_PARAMETERS(...) \
  const auto& dethrow_parameters DETHROW_UNUSED = ::dethrow::guard_parameters(this DETHROW_OWNED_ALL(__VA_ARGS__))
#define DETHROW_PARAMETER_PACK(pack) \
  const auto& DETHROW_GUARD_NAME(pack) DETHROW_UNUSED = ::dethrow::guard_parameters(nullptr DETHROW_OWNED(pack)...)
#define DETHROW_OWNED_ALL(...) DETHROW_EACH(DETHROW_OWNED, __VA_ARGS__)
#define DETHROW_HOLDING(parameters, ...)                                                                       \
  (DETHROW_CONSTANT_EVALUATED ? void() : void(::dethrow::guard_parameters(this DETHROW_OWNED_ALL parameters)), \
   __VA_ARGS__)

// Objects with no name. A type is given in parentheses, since it may contain commas.

#define DETHROW_TEMPORARY(...) ::dethrow::hold(__VA_ARGS__).get()
#define DETHROW_TEMPORARY_AS(Type, ...) (::dethrow::hold_as<DETHROW_UNWRAP Type>(__VA_ARGS__).get())
#define DETHROW_MAYBE_TEMPORARY(...) \
  (::dethrow::MaybeHeld<decltype((DETHROW_UNEXPANDED(, ##__VA_ARGS__)))>(), __VA_ARGS__)
#define DETHROW_UNEXPANDED(nothing, ...) __VA_ARGS__
#define DETHROW_EXTENDED_AS(Type, ...) (::dethrow::Extended<DETHROW_UNWRAP Type>{{}, __VA_ARGS__, {}}.value)
#define DETHROW_EXTENDED(...) DETHROW_EXTENDED_AS((decltype((__VA_ARGS__))), __VA_ARGS__)
// The cast keeps an xvalue one. GCC ends the temporary early if a conversion to a base follows it.
#define DETHROW_MAYBE_EXTENDED(...) static_cast<decltype((__VA_ARGS__))&&>(DETHROW_EXTENDED(__VA_ARGS__))
#define DETHROW_RANGE(...) (::dethrow::GuardedRange<decltype((__VA_ARGS__))>{__VA_ARGS__})

#define DETHROW_COPY(...) ::dethrow::place_copy(__VA_ARGS__)
#define DETHROW_VALUE(...) ::dethrow::place([&] { return __VA_ARGS__; })
#define DETHROW_VALUE_AS(Type, ...) ::dethrow::place([&]() -> DETHROW_UNWRAP Type { return __VA_ARGS__; })
#define DETHROW_KEEPING_VALUE(...) \
  ::dethrow::place_keeping([&](::dethrow::Keeper& dethrow_keeper) { return __VA_ARGS__; })
#define DETHROW_KEEPING_VALUE_AS(Type, ...) \
  ::dethrow::place_keeping([&](::dethrow::Keeper& dethrow_keeper) -> DETHROW_UNWRAP Type { return __VA_ARGS__; })
#define DETHROW_LAND(...) ::dethrow::land(DETHROW_SETJMP(::dethrow::Landing().target()) ? __VA_ARGS__ : nullptr)
#define DETHROW_LANDED(...) DETHROW_LAND(::new (::dethrow::AtLanding{}) auto(__VA_ARGS__))
#define DETHROW_LANDED_AS(Type, ...) \
  DETHROW_LAND(                      \
      ::dethrow::value_of(::new (::dethrow::AtLanding{})::dethrow::Converted<DETHROW_UNWRAP Type>{__VA_ARGS__}))
#define DETHROW_WITHIN(whole, ...) (::dethrow::anchor(__builtin_addressof(whole)), __VA_ARGS__)
#define DETHROW_ANCHORED(Type, ...) (::dethrow::Anchored<DETHROW_UNWRAP Type>{{}, __VA_ARGS__}.value)
#define DETHROW_ANCHOR_CAPTURE dethrow_anchor = ::dethrow::Anchor()
#define DETHROW_LAST_ELEMENT(length, ...) (::dethrow::ElementStart(length), __VA_ARGS__)
#define DETHROW_ELEMENT(...) DETHROW_LAST_ELEMENT(0, __VA_ARGS__)
#define DETHROW_KEPT(...) dethrow_keeper.keep(::new (dethrow_keeper) auto(__VA_ARGS__))
#define DETHROW_KEPT_AS(Type, ...) \
  dethrow_keeper.keep(::new (dethrow_keeper)::dethrow::Converted<DETHROW_UNWRAP Type>{__VA_ARGS__}).value
#define DETHROW_BUILD(...) ::dethrow::build([&] { return __VA_ARGS__; })
#define DETHROW_BUILD_DEFAULT(variable) ::dethrow::build_default<::dethrow::Plain<decltype(variable)>>()
#define DETHROW_DEFAULT(Type, ...) ::dethrow::place([]() -> DETHROW_UNWRAP Type { return __VA_ARGS__; })
#define DETHROW_BUILD_COPY(...) ::dethrow::build_copy(__VA_ARGS__)
#ifdef __clang__
#define DETHROW_RESULT(local) local
#else
#define DETHROW_RESULT(local) DETHROW_BUILD_COPY(DETHROW_MOVE(local))
#endif
#define DETHROW_CAPTURE(variable) variable = DETHROW_COPY(variable)

#define DETHROW_ITEM(...) {{}, __VA_ARGS__, {}}
#define DETHROW_LIST(Type, ...)                                                   \
  (::dethrow::FinishedList<::std::initializer_list<DETHROW_UNWRAP Type>>(         \
      (::dethrow::ListEntry<DETHROW_UNWRAP Type>(),                               \
       ::std::initializer_list<::dethrow::Item<DETHROW_UNWRAP Type>>{__VA_ARGS__})).get())

// New-expressions. What follows the type is the rest of the expression: bounds and initializer.

#define DETHROW_NEW_WITH(allocation, Type, ...) \
  ::dethrow::finish_allocation(::new (allocation) DETHROW_UNWRAP Type __VA_ARGS__)
#define DETHROW_NEW(Type, ...) DETHROW_NEW_WITH(::dethrow::allocation<DETHROW_UNWRAP Type>(), Type, __VA_ARGS__)
#define DETHROW_PLACED_NEW(placement, Type, ...) \
  DETHROW_NEW_WITH((::dethrow::allocation<DETHROW_UNWRAP Type> placement), Type, __VA_ARGS__)
#define DETHROW_GLOBAL_NEW(placement, Type, ...) \
  DETHROW_NEW_WITH((::dethrow::global_allocation<DETHROW_UNWRAP Type> placement), Type, __VA_ARGS__)
#define DETHROW_FILLING_AT(Type, ...) ::dethrow::filling_at<DETHROW_UNWRAP Type>(__VA_ARGS__)
#define DETHROW_ADOPT(count, ...) ::dethrow::adopt_elements(count, __VA_ARGS__)

// Classes.

#define DETHROW_ACCESS friend struct ::dethrow::Access;
#define DETHROW_HERITAGE(...) \
  DETHROW_ACCESS auto dethrow_heritage() noexcept -> ::dethrow::Heritage<decltype(this), __VA_ARGS__> { return {}; }
#define DETHROW_TYPE_FUNCTION ::dethrow::Dynamic dethrow_type() const noexcept { return ::dethrow::dynamic_self(this); }
#define DETHROW_BASES(...) DETHROW_HERITAGE(false, __VA_ARGS__)
#define DETHROW_POLYMORPHIC_ROOT DETHROW_HERITAGE(true) virtual DETHROW_TYPE_FUNCTION
#define DETHROW_POLYMORPHIC(...) DETHROW_HERITAGE(true, __VA_ARGS__) virtual DETHROW_TYPE_FUNCTION
#define DETHROW_MAYBE_POLYMORPHIC(...) DETHROW_BASES(__VA_ARGS__) DETHROW_TYPE_FUNCTION

#define DETHROW_INDEX(member) dethrow_index_of_##member,
#define DETHROW_MEMBER_TYPE(member) , decltype(member)
// It only finds the members. Naming their destructors here would need the types that they point to complete.
#define DETHROW_LIST_MEMBERS(is_aggregate, ...)                                                            \
  DETHROW_ACCESS enum { DETHROW_EACH(DETHROW_INDEX, __VA_ARGS__) };                                        \
  auto dethrow_members(void** dethrow_found) noexcept                                                      \
      -> ::dethrow::Members<decltype(this), is_aggregate DETHROW_EACH(DETHROW_MEMBER_TYPE, __VA_ARGS__)> { \
    ::dethrow::store_addresses(dethrow_found DETHROW_OWNED_ALL(__VA_ARGS__));                              \
    return {};                                                                                             \
  }
#define DETHROW_MEMBERS(...) DETHROW_LIST_MEMBERS(false, __VA_ARGS__)
#define DETHROW_AGGREGATE(...) DETHROW_LIST_MEMBERS(true, __VA_ARGS__)

#define DETHROW_BUILT_SO_FAR(count, ...) \
  DETHROW_DURING((::dethrow::InInitializer<typename ::dethrow::Target<decltype(this)>::type>(this, count)), __VA_ARGS__)
#define DETHROW_AFTER_NOTHING(...) DETHROW_DURING(::dethrow::Delegating(this), __VA_ARGS__)
#define DETHROW_IF_OMITTED(member, ...) = __VA_ARGS__
#define DETHROW_AFTER_BASES(count, ...) DETHROW_BUILT_SO_FAR(count, __VA_ARGS__)
#define DETHROW_AFTER(member, ...) \
  DETHROW_BUILT_SO_FAR(::dethrow::BaseCount<decltype(this)>::value + dethrow_index_of_##member + 1, __VA_ARGS__)

#define DETHROW_BODY(role) \
  ::dethrow::Body dethrow_body = {}; \
  ::dethrow::Entry* dethrow_linked __attribute__((cleanup(dethrow_leave_body), unused)) = dethrow_body.role(this)
#define DETHROW_CONSTRUCTOR DETHROW_BODY(constructs)
#define DETHROW_DELEGATING_CONSTRUCTOR DETHROW_BODY(delegated)
#define DETHROW_THROWING_DESTRUCTOR DETHROW_BODY(destroys)
#define DETHROW_DESTRUCTOR_TRY ::dethrow::DestructorTry dethrow_destructor_try(this)

#define DETHROW_MARKER(Class, name, Task, members_built, ...)                             \
  struct dethrow_place_##name : ::dethrow::Task {                                         \
    typedef Class Owner DETHROW_UNUSED;                                                   \
    static unsigned built() { return ::dethrow::BaseCount<Class*>::value + members_built; } \
    DETHROW_INLINE static Class* owner(void* marker) {                                    \
      _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Winvalid-offsetof\"") \
      const ::dethrow::size_t offset = __builtin_offsetof(Class, dethrow_marker_##name);  \
      _Pragma("GCC diagnostic pop")                                                       \
      return reinterpret_cast<Class*>(static_cast<char*>(marker) - offset);               \
    }                                                                                     \
  };                                                                                      \
  DETHROW_NO_ADDRESS ::dethrow::Marker<dethrow_place_##name, __VA_ARGS__::value> dethrow_marker_##name;
#define DETHROW_MARK_MEMBER(Class, member, Task) \
  DETHROW_MARKER(Class, after_##member, Task, dethrow_index_of_##member + 1, ::dethrow::NeedsCleanup<decltype(member)>)
#define DETHROW_MARK(Class, member) DETHROW_MARK_MEMBER(Class, member, Progress)
#define DETHROW_MARK_COPY(Class, member) DETHROW_MARK_MEMBER(Class, member, CopyProgress)
#define DETHROW_MARK_BEFORE(Class, member, ...) \
  DETHROW_MARKER(Class, before_##member, Progress, dethrow_index_of_##member, ::dethrow::NeedsCleanup<__VA_ARGS__>)
#define DETHROW_MARK_DESTROYED(Class, member, ...) \
  DETHROW_MARKER(Class, destroyed_##member, Destroyed, 0, ::dethrow::NeedsCleanup<__VA_ARGS__>)
#define DETHROW_MARK_DESTROYING(Class, member)                                      \
  DETHROW_MARKER(Class, destroying_##member, Destroying, dethrow_index_of_##member, \
                 ::dethrow::NeedsCleanup<decltype(member)>)
#define DETHROW_MARK_START(Class, ...) \
  DETHROW_MARKER(Class, start, Progress, 0, ::dethrow::AnyNeedsCleanup<__VA_ARGS__>)
#define DETHROW_MARK_END(Class, ...) DETHROW_MARKER(Class, end, Completion, 0, ::dethrow::AnyNeedsCleanup<__VA_ARGS__>)
#define DETHROW_MARK_BASES(Class, count, ...)                                   \
  private ::dethrow::Marker<::dethrow::AfterBases<DETHROW_UNWRAP Class, count>, \
                            ::dethrow::AnyNeedsCleanup<__VA_ARGS__>::value>
#define DETHROW_MARK_VIRTUAL_BASES(Class, count, ...) \
  public virtual ::dethrow::VirtualMarker<DETHROW_UNWRAP Class, count, ::dethrow::AnyNeedsCleanup<__VA_ARGS__>::value>
#define DETHROW_NAME(Class) DETHROW_ACCESS static const char* dethrow_name() { return #Class; }
#define DETHROW_REGISTER(Class, ...) \
  DETHROW_MARKER(Class, type, Registering, 0, ::dethrow::AnyNeedsRegistry<__VA_ARGS__>)
#define DETHROW_REMEMBER_VPTRS(Class) DETHROW_MARKER(Class, vptrs, Remembering, 0, ::dethrow::Yes)
#define DETHROW_REGISTER_ROOT(Class) DETHROW_MARKER(Class, type, Registering, 0, ::dethrow::Yes)

// Types.

#define DETHROW_DYNAMIC_CAST ::dethrow::cast
#define DETHROW_TYPEID(...) (::dethrow::static_type_id<__VA_ARGS__>())
#define DETHROW_TYPEID_EITHER(T, ...) \
  (::dethrow::IsDynamic<T>::value ? __VA_ARGS__ : ::dethrow::static_type_id<T>())
#define DETHROW_TYPEID_OF(...) DETHROW_TYPEID_EITHER(decltype((__VA_ARGS__)), ::dethrow::object_type_id(__VA_ARGS__))
#define DETHROW_TYPEID_OF_POINTEE(...) \
  DETHROW_TYPEID_EITHER(decltype(*(__VA_ARGS__)), ::dethrow::pointee_type_id((__VA_ARGS__), ::dethrow::Rank<1>()))

// The library's non-throwing operators catch natively, so they would miss what a replaced operator new throws.
#define DETHROW_NOTHROW_OPERATOR(name)                                                    \
  __attribute__((weak)) void* operator name(::dethrow::size_t size, const ::std::nothrow_t&) noexcept { \
    DETHROW_TRY { return operator name(size); }                                           \
    DETHROW_CATCH_TYPE(...) { return nullptr; }                                           \
    DETHROW_END_TRY                                                                       \
  }

// std::call_once calls this in place of the C library's function, which a jump would leave locked.
#define DETHROW_RUN_ONCE ::dethrow::run_once

// A cleanup attribute cannot name a function of a namespace.
DETHROW_INLINE DETHROW_CONSTEXPR14 void dethrow_leave_barrier(const bool* applies) noexcept {
  dethrow::leave_barrier(applies);
}
DETHROW_INLINE DETHROW_CONSTEXPR14 void dethrow_leave_body(dethrow::Entry** entry) noexcept {
  dethrow::leave_body(entry);
}

namespace std {
struct nothrow_t;
}

#endif
