// DETHROW_NATIVE: each macro of macros.hpp as the C++ that it stands for.
#ifndef DETHROW_NATIVE_HPP
#define DETHROW_NATIVE_HPP
#pragma GCC system_header

#if !defined(__cpp_exceptions) || !defined(__cpp_rtti)
#error "DETHROW_NATIVE needs the compiler's own exceptions and RTTI: add -fexceptions -frtti"
#endif

#include "macros/each.h"

extern "C++" {
#include "core/traits.hpp"

namespace dethrow {

typedef void (*TerminateHandler)();
DETHROW_NORETURN void terminate() noexcept __asm__("_ZSt9terminatev");
TerminateHandler set_terminate(TerminateHandler) noexcept __asm__("_ZSt13set_terminatePFvvE");

// The handlers of a constructor's function-try-block, on their way to the constructor that does its work.
struct Attempt {
  const void* handlers;
  void (*call)(const void*);

  template <class Function>
  Attempt(const Function& function) noexcept : handlers(&function), call(&call_as<Function>) {}
  template <class Function> static void call_as(const void* function) { (*static_cast<const Function*>(function))(); }
};

template <class T> struct Unwindowed {
  T value;
  explicit Unwindowed(No) {}
  explicit Unwindowed(Yes) : value{} {}
};

// Its constructor keeps a capture of it from being reported as unused.
struct Unused {
  Unused() noexcept {}
};

template <class Class, unsigned> struct EmptyBase {
  DETHROW_COMPARES_EQUAL(EmptyBase)
};
template <class Class, unsigned> struct EmptyVirtualBase {
  DETHROW_COMPARES_EQUAL(EmptyVirtualBase)
};

}  // namespace dethrow
}

// Try blocks.

#define DETHROW_TRY { try {
#define DETHROW_CATCH_TYPE(...) } catch (__VA_ARGS__) {
#define DETHROW_CATCH(name, ...) } catch (DETHROW_UNUSED ::dethrow::Identity<__VA_ARGS__> name) {
#define DETHROW_END_TRY } }
#define DETHROW_VOLATILE(variable) static_cast<void>(0)
#define DETHROW_VOLATILE_PACK(pack) static_cast<void>(0)

#define DETHROW_ATTEMPT ::dethrow::Attempt dethrow_attempt
#define DETHROW_HANDLERS ::dethrow::Attempt
#define DETHROW_HOLD(...) void()
#define DETHROW_ATTEMPT_BEGIN try
#define DETHROW_ATTEMPT_END catch (...) { dethrow_attempt.call(dethrow_attempt.handlers); }

// Throwing.

#define DETHROW_HERE
#define DETHROW_THROW(...) (throw __VA_ARGS__)
#define DETHROW_RETHROW() (throw)
#define DETHROW_MOVE(local) static_cast<typename ::dethrow::Unreferenced<decltype(local)>::type&&>(local)
#define DETHROW_IN_ANY_PLACE(...) __VA_ARGS__
#define DETHROW_IN_PLACE_OF(other_arm, ...) __VA_ARGS__

// Functions that must not throw.

#define DETHROW_NOEXCEPT_IF(...)
#define DETHROW_NOEXCEPT
#define DETHROW_DESTRUCTOR_IS_NOEXCEPT true
#define DETHROW_DURING(object, ...) __VA_ARGS__
#define DETHROW_NOTHROW(...) __VA_ARGS__
#define DETHROW_NOTHROW_IF(condition, ...) __VA_ARGS__
#define DETHROW_THROWS_ONLY(...)

// Variables and parameters.

#define DETHROW_GUARD_NAME(variable)
#define DETHROW_GUARD(variable)
#define DETHROW_GUARD_UNINITIALIZED(variable)
#define DETHROW_GUARD_LIST(list)
#define DETHROW_GUARDED(variable)
#define DETHROW_GUARD_REFERENT(reference)
#define DETHROW_CLASS_OF(variable) ::dethrow::ClassOf<decltype(variable)>
#define DETHROW_IN_WINDOW(...) (::dethrow::Unwindowed<__VA_ARGS__>(::dethrow::No()).value)
#define DETHROW_IN_WINDOW_BRACED(...) (::dethrow::Unwindowed<__VA_ARGS__>(::dethrow::Yes()).value)
#define DETHROW_BIND_COPY(names, ...) [DETHROW_UNWRAP names](__VA_ARGS__)
#define DETHROW_REMAINS(array)
#define DETHROW_WATCH_REMAINS(array)

#define DETHROW_OWNED(x)
#define DETHROW_PARAMETERS(...)
#define DETHROW_CONSTRUCTOR_PARAMETERS(...)
#define DETHROW_PARAMETER_PACK(pack)
#define DETHROW_OWNED_ALL(...)
#define DETHROW_HOLDING(parameters, ...) __VA_ARGS__

// Objects with no name.

#define DETHROW_TEMPORARY(...) __VA_ARGS__
#define DETHROW_TEMPORARY_AS(Type, ...) __VA_ARGS__
#define DETHROW_MAYBE_TEMPORARY(...) __VA_ARGS__
#define DETHROW_UNEXPANDED(nothing, ...) __VA_ARGS__
#define DETHROW_EXTENDED_AS(Type, ...) __VA_ARGS__
#define DETHROW_EXTENDED(...) __VA_ARGS__
#define DETHROW_MAYBE_EXTENDED(...) __VA_ARGS__
#define DETHROW_RANGE(...) __VA_ARGS__

#define DETHROW_COPY(...) __VA_ARGS__
#define DETHROW_VALUE(...) __VA_ARGS__
#define DETHROW_VALUE_AS(Type, ...) __VA_ARGS__
#define DETHROW_KEEPING_VALUE(...) __VA_ARGS__
#define DETHROW_KEEPING_VALUE_AS(Type, ...) __VA_ARGS__
#define DETHROW_LAND(...) __VA_ARGS__
#define DETHROW_LANDED(...) __VA_ARGS__
#define DETHROW_LANDED_AS(Type, ...) __VA_ARGS__
#define DETHROW_WITHIN(whole, ...) __VA_ARGS__
#define DETHROW_ANCHORED(Type, ...) __VA_ARGS__
#define DETHROW_ANCHOR_CAPTURE dethrow_anchor = ::dethrow::Unused()
#define DETHROW_ELEMENT(...) __VA_ARGS__
#define DETHROW_LAST_ELEMENT(length, ...) __VA_ARGS__
#define DETHROW_KEPT(...) __VA_ARGS__
#define DETHROW_KEPT_AS(Type, ...) __VA_ARGS__
#define DETHROW_BUILD(...) __VA_ARGS__
#define DETHROW_BUILD_DEFAULT(variable) decltype(variable)()
#define DETHROW_DEFAULT(Type, ...) __VA_ARGS__
#define DETHROW_BUILD_COPY(...) __VA_ARGS__
#define DETHROW_RESULT(local) local
#define DETHROW_CAPTURE(variable) variable = variable

#define DETHROW_ITEM(...) __VA_ARGS__
#define DETHROW_LIST(Type, ...) (::std::initializer_list<DETHROW_UNWRAP Type>{__VA_ARGS__})

// New-expressions.

#define DETHROW_IF_ANY(...) __VA_OPT__((__VA_ARGS__))
#define DETHROW_NEW_WITH(operator_and_placement, Type, ...) (operator_and_placement DETHROW_UNWRAP Type __VA_ARGS__)
#define DETHROW_NEW(Type, ...) DETHROW_NEW_WITH(new, Type, __VA_ARGS__)
#define DETHROW_PLACED_NEW(placement, Type, ...) DETHROW_NEW_WITH(new DETHROW_IF_ANY placement, Type, __VA_ARGS__)
#define DETHROW_GLOBAL_NEW(placement, Type, ...) DETHROW_NEW_WITH(::new DETHROW_IF_ANY placement, Type, __VA_ARGS__)
#define DETHROW_FILLING_AT(Type, ...) __VA_ARGS__
#define DETHROW_ADOPT(count, ...) __VA_ARGS__

// Classes.

#define DETHROW_ACCESS
#define DETHROW_HERITAGE(...)
#define DETHROW_TYPE_FUNCTION
#define DETHROW_BASES(...)
#define DETHROW_POLYMORPHIC_ROOT
#define DETHROW_POLYMORPHIC(...)
#define DETHROW_MAYBE_POLYMORPHIC(...)

#define DETHROW_INDEX(member)
#define DETHROW_MEMBER_TYPE(member)
#define DETHROW_LIST_MEMBERS(is_aggregate, ...)
#define DETHROW_MEMBERS(...)
#define DETHROW_AGGREGATE(...)

#define DETHROW_BUILT_SO_FAR(count, ...) __VA_ARGS__
#define DETHROW_AFTER_NOTHING(...) __VA_ARGS__
#define DETHROW_IF_OMITTED(member, ...)
#define DETHROW_AFTER_BASES(count, ...) __VA_ARGS__
#define DETHROW_AFTER(member, ...) __VA_ARGS__

#define DETHROW_BODY(role)
#define DETHROW_CONSTRUCTOR
#define DETHROW_DELEGATING_CONSTRUCTOR
#define DETHROW_THROWING_DESTRUCTOR
#define DETHROW_DESTRUCTOR_TRY

#define DETHROW_MARKER(Class, name, Task, members_built, ...)
#define DETHROW_MARK_MEMBER(Class, member, Task)
#define DETHROW_MARK(Class, member)
#define DETHROW_MARK_COPY(Class, member)
#define DETHROW_MARK_BEFORE(Class, member, ...)
#define DETHROW_MARK_DESTROYED(Class, member, ...)
#define DETHROW_MARK_DESTROYING(Class, member)
#define DETHROW_MARK_START(Class, ...)
#define DETHROW_MARK_END(Class, ...)
// It follows a comma in a list of bases, so it cannot be nothing.
#define DETHROW_MARK_BASES(Class, count, ...) private ::dethrow::EmptyBase<DETHROW_UNWRAP Class, count>
#define DETHROW_MARK_VIRTUAL_BASES(Class, count, ...) private ::dethrow::EmptyVirtualBase<DETHROW_UNWRAP Class, count>
#define DETHROW_NAME(Class)
#define DETHROW_REGISTER(Class, ...)
#define DETHROW_REMEMBER_VPTRS(Class)
#define DETHROW_REGISTER_ROOT(Class)

// Types.

#define DETHROW_DYNAMIC_CAST dynamic_cast
#define DETHROW_TYPEID(...) typeid(__VA_ARGS__)
#define DETHROW_TYPEID_EITHER(T, ...) __VA_ARGS__
#define DETHROW_TYPEID_OF(...) typeid(__VA_ARGS__)
#define DETHROW_TYPEID_OF_POINTEE(...) typeid(*(__VA_ARGS__))

#define DETHROW_NOTHROW_OPERATOR(name)
#define DETHROW_RUN_ONCE __gthread_once

#endif
