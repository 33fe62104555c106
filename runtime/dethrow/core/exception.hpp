// Throwing an exception.
#ifndef DETHROW_EXCEPTION_HPP
#define DETHROW_EXCEPTION_HPP
#pragma GCC system_header

#include "cleanup.hpp"
#include "../types/hierarchy.hpp"
#include "../unnamed/temporary.hpp"

namespace dethrow {

struct Throwing {};

// What the report of an uncaught exception says.
struct Origin {
  const char* (*what)(const void* object);
  const char* file;
  int line;
};

}  // namespace dethrow

#if DETHROW_LIBRARY_THROWS
#include "../library/compiled_exceptions.hpp"
#else
#include "own_exceptions.hpp"
#endif
#include "fatal_exceptions.hpp"
#include "uncaught.hpp"

namespace dethrow {

inline int uncaught_exceptions() noexcept { return uncaught_count(DETHROW_CONTEXT()); }

// The exception counts as caught while the terminate handler runs.
DETHROW_NORETURN DETHROW_COLD inline void terminate_for(Exception* exception) {
  DETHROW_MEET_UNWINDER();
  Caught caught;
  caught.begin(exception);
  dethrow_barriers outer;
  dethrow_raise_barrier(DETHROW_CONTEXT(), &outer);
#if DETHROW_TYPE_NAMES
  report_uncaught(*exception);
  terminate();
#else
  fatal("dethrow: uncaught exception\n");
#endif
}

DETHROW_NORETURN DETHROW_COLD inline void throw_fatally(Exception* exception) {
  ++uncaught_count(DETHROW_CONTEXT());
  terminate_for(exception);
}

#if DETHROW_LIBRARY_THROWS
namespace abi {
int raise_exception(UnwindHeader*) DETHROW_ABI_SYMBOL("_Unwind_RaiseException");

// Was the last throw from the same calls to the same frame, with no compiled one between them?
DETHROW_INLINE bool repeats_last_throw(const Exception* exception, const dethrow_frame* frame) {
  return DETHROW_LIKELY(is_in_spare(exception)) &&
         trail_of(exception).leads(this_call(), reinterpret_cast<uintptr_t>(frame));
}

// If there is a compiled frame on the way, the unwinder runs its destructors and handlers, and compiled_throws.hpp sees
// to ours, starting here. It returns if it finds no handler, or a frame without tables.
DETHROW_COLD inline void throw_through_compiled_code(Exception* exception, const dethrow_frame* frame, uintptr_t stack,
                                                     const uintptr_t* frame_register) {
  DETHROW_MEET_UNWINDER();
  const Call call = {stack, frame_register + 1, frame_register};
  // A trail cannot tell where a frame belongs that AddressSanitizer has moved.
  Trail* const trail = is_in_spare(exception) && !moved_from(frame) ? &trail_of(exception) : nullptr;
  if (frame && !first_compiled_frame(call, stack_position(frame), trail)) return;
  if (is_fatal(exception)) terminate_for(exception);
  raise_exception(&exception->unwind);
  __asm__ volatile("");  // This frame must not make way for the call.
}
}  // namespace abi
#endif

DETHROW_NORETURN DETHROW_INLINE void search_and_unwind(Exception* exception) {
  Context* context = DETHROW_CONTEXT();
  ++uncaught_count(context);
  Unwinding unwinding;
  unwinding.exception = exception;
  dethrow_frame* const frame = dethrow_search(context, &unwinding);
#if DETHROW_LIBRARY_THROWS
  if (DETHROW_UNLIKELY(!frame) || DETHROW_UNLIKELY(!abi::repeats_last_throw(exception, frame)))
    abi::throw_through_compiled_code(exception, frame, abi::this_call().stack, abi::this_call().frame);
#endif
  if (!frame) terminate_for(exception);
  unwinding.target = frame;
  dethrow_unwind(context, &unwinding);
}

// The caller gives up one reference. GCC would take a function that never returns for a cold one.
DETHROW_NORETURN DETHROW_HOT __attribute__((noinline)) inline void propagate(Exception* exception) {
  search_and_unwind(exception);
}

DETHROW_INLINE Exception* ready_to_throw(void* object, const Type* type, void (*destroy)(void*), Origin origin) {
  Exception* const exception = finish_throw(object, type, destroy, origin);
#if DETHROW_LIBRARY_THROWS
  if (DETHROW_UNLIKELY(!__atomic_load_n(&type->hash, __ATOMIC_ACQUIRE))) abi::name_type_of(object);
#endif
  return exception;
}

#if DETHROW_HOSTED && DETHROW_FOR_SPEED
// Both at once, for a new exception: each frame on the way has to be checked.
DETHROW_NORETURN DETHROW_HOT __attribute__((noinline)) inline void propagate(
    void* object, const Type* type, void (*destroy)(void*), const char* file, int line,
    const char* (*what)(const void*)) {
  search_and_unwind(ready_to_throw(object, type, destroy, Origin{what, file, line}));
}
#endif

DETHROW_NORETURN inline void rethrow() {
  Exception* exception = current_exception();
  if (!exception) fatal(DETHROW_HOSTED ? "terminate called without an active exception\n" : "dethrow: no exception\n");
  propagate(take_for_rethrow(exception));
}

template <class T> struct What {
  template <class U = T>
  static auto of(const U* object, Rank<1>) -> decltype(static_cast<const char*>(object->what())) {
    return object->what();
  }
  static const char* of(const void*, Rank<0>) { return nullptr; }
  static const char* text(const void* object) { return of(static_cast<const T*>(object), Rank<1>()); }
};

template <class T> void register_vptr(const T* object);

// Built for size, all throws share this. Firmware says nothing of an exception's origin.
#if DETHROW_HOSTED
template <bool Fatal>
DETHROW_NORETURN DETHROW_INLINE_FOR_SPEED void raise_built(void* object, const Type* type, void (*destroy)(void*),
                                                           const char* file, int line, const char* (*what)(const void*)) {
#if DETHROW_FOR_SPEED
  if (!Fatal) propagate(object, type, destroy, file, line, what);
#endif
  const Origin origin = {what, file, line};
#else
template <bool Fatal>
DETHROW_NORETURN DETHROW_INLINE_FOR_SPEED void raise_built(void* object, const Type* type, void (*destroy)(void*)) {
  const Origin origin = {};
#endif
  Exception* const exception = ready_to_throw(object, type, destroy, origin);
  if (Fatal) throw_fatally(exception);
  propagate(exception);
}

template <class T> DETHROW_NORETURN DETHROW_INLINE void raise_here(T* object, const char* file, int line) {
  dethrow::check_storable(object);
  // The entries of its elements are newer than that of its storage.
  if (NeedsCleanup<T>::value) dethrow::cancel_values_in(DETHROW_CONTEXT()->cleanups, object, sizeof(T));
  register_vptr(object);
  void (*const destroy)(void*) = NeedsCleanup<T>::value ? static_cast<void (*)(void*)>(&Destroy<T>::at) : nullptr;
#if DETHROW_HOSTED
  raise_built<IsFatal<T>::value>(object, type_of<T>(), destroy, file, line, &What<T>::text);
#else
  raise_built<IsFatal<T>::value>(object, type_of<T>(), destroy);
#endif
}

// For a type with no destructor and no vptr, all of that is a call. Inlined, it is one frame less to check.
template <class T>
struct RaisesInline : Bool<DETHROW_HOSTED && DETHROW_FOR_SPEED && !NeedsCleanup<T>::value && !__is_polymorphic(T)> {};

template <class T, typename EnableIf<!RaisesInline<T>::value, int>::type = 0>
DETHROW_NORETURN DETHROW_COLD void raise(T* object, const char* file, int line) {
  ::dethrow::raise_here(object, file, line);
}

template <class T, typename EnableIf<RaisesInline<T>::value>::type* = nullptr>
DETHROW_NORETURN DETHROW_INLINE void raise(T* object, const char* file, int line) {
  ::dethrow::raise_here(object, file, line);
}

// What follows a throw that is one arm of ?:, to give that arm the other's type.
template <class T> DETHROW_INLINE T unreachable() noexcept { __builtin_unreachable(); }

// The same where that arm cannot be repeated under decltype.
struct Never {
  template <class T> operator T() const noexcept { __builtin_unreachable(); }
};

}  // namespace dethrow

#endif
