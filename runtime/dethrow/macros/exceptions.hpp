// Try blocks and throws. The chain has no loop or switch, so break, continue, return and goto work in it.
#ifndef DETHROW_MACROS_EXCEPTIONS_HPP
#define DETHROW_MACROS_EXCEPTIONS_HPP
#pragma GCC system_header

#ifdef DETHROW_NATIVE
#define DETHROW_TRY { try {
#define DETHROW_CATCH_TYPE(...) } catch (__VA_ARGS__) {
#define DETHROW_CATCH(name, ...) } catch (DETHROW_UNUSED ::dethrow::Identity<__VA_ARGS__> name) {
#define DETHROW_END_TRY } }
#define DETHROW_VOLATILE(...) static_cast<void>(0)
#define DETHROW_COROUTINE static_cast<void>(0)

#define DETHROW_HANDLING(...) ::dethrow::Attempt
#define DETHROW_HOLD(...) void()
#define DETHROW_FUNCTION_TRY_attempt try
#define DETHROW_FUNCTION_TRY_attempted catch (...) { dethrow_attempt.call(dethrow_attempt.handlers); }

#define DETHROW_HERE
#define DETHROW_THROW(...) (throw __VA_ARGS__)
#define DETHROW_RETHROW() (throw)
#define DETHROW_MOVE(local) static_cast<typename ::dethrow::Unreferenced<decltype(local)>::type&&>(local)
#define DETHROW_IN_PLACE_OF(other_arm, ...) __VA_ARGS__

#else
#define DETHROW_TRY                                                 \
  {                                                                 \
    struct dethrow_tag;                                             \
    typename dethrow_jumping::template Try<dethrow_tag> dethrow_try; \
    ::dethrow::NoHandlers dethrow_handler DETHROW_UNUSED = {};      \
    if (!dethrow_jumping::is_needed || DETHROW_CONSTANT_EVALUATED || \
        DETHROW_LIKELY(!DETHROW_SETJMP_OF(dethrow_jumping, dethrow_try.buffer()))) {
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
    (::dethrow::EndTry<decltype(dethrow_try), decltype(dethrow_handler)>::define()); \
    __builtin_unreachable();                                                \
  }                                                                         \
  }

#define DETHROW_VOLATILE(...) ::dethrow::escape(__VA_ARGS__)
#define DETHROW_COROUTINE typedef ::dethrow::CoroutineFrame dethrow_jumping DETHROW_UNUSED

// A constructor with a function-try-block delegates to one whose first parameter is an Attempt.
#define DETHROW_HANDLING(...) DETHROW_HOLD(__VA_ARGS__), ::dethrow::Signal(this), ::dethrow::attempt
#define DETHROW_HOLD(...) ::dethrow::guard_parameters(nullptr DETHROW_OWNED_ALL(__VA_ARGS__))
// That one has these before its initializers and after its body, for DETHROW_NATIVE's sake.
#define DETHROW_FUNCTION_TRY_attempt
#define DETHROW_FUNCTION_TRY_attempted

#if DETHROW_HOSTED
#define DETHROW_HERE __FILE__, __LINE__
#else
#define DETHROW_HERE nullptr, 0
#endif
#define DETHROW_THROW(...) ::dethrow::raise(::new (DETHROW_ROOM_FOR(__VA_ARGS__)) auto(__VA_ARGS__), DETHROW_HERE)
#define DETHROW_RETHROW() ::dethrow::rethrow()
#define DETHROW_MOVE(local) static_cast<typename ::dethrow::Unreferenced<decltype(local)>::type&&>(local)
#define DETHROW_IN_PLACE_OF(other_arm, ...) (__VA_ARGS__, ::dethrow::unreachable<decltype(other_arm)>())
#endif

#endif
