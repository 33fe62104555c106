// Objects with no name. A type is given in parentheses, since it may contain commas.
#ifndef DETHROW_MACROS_UNNAMED_HPP
#define DETHROW_MACROS_UNNAMED_HPP
#pragma GCC system_header

// A landed value that is converted, and what a landed value needs around it.
#define DETHROW_LANDING(what, ...) DETHROW_LANDING_##what(__VA_ARGS__)

#ifdef DETHROW_NATIVE
#define DETHROW_TEMPORARY(...) __VA_ARGS__
#define DETHROW_TEMPORARY_AS(Type, ...) __VA_ARGS__
#define DETHROW_BRACED_AS(Type, ...) __VA_ARGS__
#define DETHROW_MAYBE_TEMPORARY(...) __VA_ARGS__
#define DETHROW_UNEXPANDED(nothing, ...) __VA_ARGS__
#define DETHROW_EXTENDED_AS(Type, ...) __VA_ARGS__
#define DETHROW_EXTENDED(...) __VA_ARGS__
#define DETHROW_MAYBE_EXTENDED(...) __VA_ARGS__
#define DETHROW_RANGE(...) __VA_ARGS__

#define DETHROW_COPY(...) __VA_ARGS__
#define DETHROW_VALUE(...) __VA_ARGS__
#define DETHROW_VALUE_AS(Type, ...) __VA_ARGS__
#define DETHROW_BY_INSTANCE(types, cases, ...) __VA_ARGS__
#define DETHROW_NAMED(Name)
#define DETHROW_LAND(...) __VA_ARGS__
#define DETHROW_LANDED(...) __VA_ARGS__
#define DETHROW_LANDING_converted(Type, ...) __VA_ARGS__
#define DETHROW_LANDING_unless_constant(plain, ...) __VA_ARGS__
#define DETHROW_LANDING_within(whole, ...) __VA_ARGS__
#define DETHROW_LANDING_around(Type, ...) __VA_ARGS__
#define DETHROW_LANDING_capture(name) name = ::dethrow::Unused()
#define DETHROW_LANDING_list(Type, length, written, ...) DETHROW_UNWRAP written __VA_ARGS__
#define DETHROW_LAST_ELEMENT(length, ...) __VA_ARGS__
#define DETHROW_COMPLETING(variable, ...) __VA_ARGS__
#define DETHROW_BUILD(...) __VA_ARGS__
#define DETHROW_DEFAULT(Type, ...) __VA_ARGS__
#define DETHROW_BUILD_COPY(...) __VA_ARGS__
#define DETHROW_RESULT(local) local

#define DETHROW_ITEM(...) __VA_ARGS__
#define DETHROW_LIST(Type, ...) (::std::initializer_list<DETHROW_UNWRAP Type>{__VA_ARGS__})

#else
#define DETHROW_TEMPORARY(...) ::dethrow::hold(__VA_ARGS__).get()
#define DETHROW_TEMPORARY_AS(Type, ...) (::dethrow::hold_as<DETHROW_UNWRAP Type>(__VA_ARGS__).get())
#define DETHROW_BRACED_AS(Type, ...) DETHROW_BRACES(DETHROW_TEMPORARY_AS(Type, __VA_ARGS__))
#define DETHROW_BRACES(...) {__VA_ARGS__}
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
#define DETHROW_BY_INSTANCE(types, cases, ...) \
  (::dethrow::ByInstance<::dethrow::Types<DETHROW_UNWRAP types>, DETHROW_UNWRAP cases>(), __VA_ARGS__)
#define DETHROW_NAMED(Name)                                                                                  \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wpragmas\"")                             \
  _Pragma("GCC diagnostic ignored \"-Wmismatched-tags\"") _Pragma("GCC diagnostic ignored \"-Wredundant-decls\"") \
  extern "C++" { namespace dethrow { namespace class_names {                                                 \
  struct Name;                                                                                               \
  template <class dethrow_T> struct dethrow_T::Name* dethrow_member_named(Name*, ::dethrow::Is<dethrow_T>*); \
  } } } _Pragma("GCC diagnostic pop")
#define DETHROW_LAND(...) ::dethrow::land(DETHROW_SETJMP(::dethrow::Landing().target()) ? __VA_ARGS__ : nullptr)
#define DETHROW_LANDED(...) DETHROW_LAND(::new (::dethrow::AtLanding{}) auto(__VA_ARGS__))
#define DETHROW_LANDING_converted(Type, ...) \
  DETHROW_LAND(                              \
      ::dethrow::value_of(::new (::dethrow::AtLanding{})::dethrow::Converted<DETHROW_UNWRAP Type>{__VA_ARGS__}))
#define DETHROW_LANDING_unless_constant(plain, ...) (DETHROW_CONSTANT_EVALUATED ? plain : __VA_ARGS__)
#define DETHROW_LANDING_within(whole, ...) (::dethrow::anchor(__builtin_addressof(whole)), __VA_ARGS__)
#define DETHROW_LANDING_around(Type, ...) (::dethrow::Anchored<DETHROW_UNWRAP Type>{{}, __VA_ARGS__}.value)
#define DETHROW_LANDING_capture(name) name = ::dethrow::CaptureAnchor()
#define DETHROW_LANDING_list(Type, length, written, ...) \
  (::dethrow::AnchoredList<::std::initializer_list<DETHROW_UNWRAP Type>, length>{{}, __VA_ARGS__, {}}.view.list)
#define DETHROW_LAST_ELEMENT(length, ...) (::dethrow::ElementStart(length), __VA_ARGS__)
#define DETHROW_COMPLETING(variable, ...) ::dethrow::completing(variable).after(__VA_ARGS__).get()
#define DETHROW_BUILD(...) ::dethrow::build([&] { return __VA_ARGS__; })
#define DETHROW_DEFAULT(Type, ...) ::dethrow::place([]() -> DETHROW_UNWRAP Type { return __VA_ARGS__; })
#define DETHROW_BUILD_COPY(...) ::dethrow::build_copy(__VA_ARGS__)
#ifdef __clang__
#define DETHROW_RESULT(local) local
#else
#define DETHROW_RESULT(local) DETHROW_BUILD_COPY(DETHROW_MOVE(local))
#endif

#define DETHROW_ITEM(...) {{}, __VA_ARGS__, {}}
#define DETHROW_LIST(Type, ...)                                                   \
  (::dethrow::FinishedList<::std::initializer_list<DETHROW_UNWRAP Type>>(         \
      (::dethrow::ListEntry<DETHROW_UNWRAP Type>(),                               \
       ::std::initializer_list<::dethrow::Item<DETHROW_UNWRAP Type>>{__VA_ARGS__})).get())
#endif

#endif
