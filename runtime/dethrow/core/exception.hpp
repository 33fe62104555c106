// Throwing an exception, and reporting one that nothing catches.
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

namespace dethrow {

inline int uncaught_exceptions() noexcept { return uncaught_count(DETHROW_CONTEXT()); }

#if DETHROW_TYPE_NAMES
namespace system {
char* demangle(const char*, char*, size_t*, int*) __asm__(DETHROW_SYMBOL_NAME("__cxa_demangle"));
}

inline void report_uncaught(const Exception& exception) {
  const Dynamic thrown = thrown_by(&exception);
  const Origin origin = origin_of(&exception);
  const char* name = named(thrown.type)->name;
  name += *name == '*';
  char* readable = DETHROW_UNWINDER ? system::demangle(name, nullptr, nullptr, nullptr) : nullptr;
  DETHROW_PRINT("terminate called after throwing an instance of '");
  DETHROW_PRINT(readable ? readable : name);
  DETHROW_PRINT("'\n");
  __builtin_free(readable);
  if (const char* text = origin.what ? origin.what(thrown.object) : nullptr) {
    DETHROW_PRINT("  what():  ");
    DETHROW_PRINT(text);
    DETHROW_PRINT("\n");
  }
  char line[16];
  __builtin_snprintf(line, sizeof line, ":%d\n", origin.line);
  DETHROW_PRINT("  thrown at ");
  DETHROW_PRINT(origin.file ? origin.file : "compiled library code\n");
  if (origin.file) DETHROW_PRINT(line);
}
#endif

// The exception counts as caught while the terminate handler runs.
DETHROW_NORETURN DETHROW_COLD inline void terminate_for(Exception* exception) {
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

#if DETHROW_LIBRARY_THROWS
namespace abi {
int raise_exception(UnwindHeader*) DETHROW_ABI_SYMBOL("_Unwind_RaiseException");

// Between the throwing function and `end`.
DETHROW_INLINE bool has_compiled_frame(const Exception* exception, uintptr_t end) {
  Trail* const trail = trail_of(exception);
  return !DETHROW_LIKELY(trail && trail->leads(this_call(), end)) && first_compiled_frame(this_call(), end, trail);
}

// The unwinder runs the compiled frames' destructors and handlers, and compiled_throws.hpp sees to ours, starting
// here. It returns if it finds no handler, or a frame without tables.
DETHROW_COLD inline void throw_through_compiled_code(Exception* exception) {
  DETHROW_MEET_UNWINDER();
  raise_exception(&exception->unwind);
  __asm__ volatile("");  // This frame must not make way for the call.
}
}  // namespace abi
#endif

// The caller gives up one reference.
DETHROW_NORETURN __attribute__((noinline)) inline void propagate(Exception* exception) {
  Context* context = DETHROW_CONTEXT();
  ++uncaught_count(context);
  dethrow_frame* frame = dethrow_search(context, exception);
#if DETHROW_LIBRARY_THROWS
  if (DETHROW_UNLIKELY(!frame || abi::has_compiled_frame(exception, stack_position(frame))))
    abi::throw_through_compiled_code(exception);
#endif
  if (!frame) terminate_for(exception);
  frame->exception = exception;
  dethrow_unwind(context, frame);
}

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

// Where nothing is said of an exception's origin, all throws share this.
DETHROW_NORETURN DETHROW_INLINE_FOR_SPEED void raise_built(void* object, const Type* type, void (*destroy)(void*)) {
  propagate(finish_throw(object, type, destroy, Origin()));
}

template <class T> DETHROW_NORETURN __attribute__((noinline)) void raise(T* object, const char* file, int line) {
  dethrow::check_storable(object);
  // The entries of its elements are newer than that of its storage.
  if (NeedsCleanup<T>::value) dethrow::cancel_values_in(DETHROW_CONTEXT()->cleanups, object, sizeof(T));
  register_vptr(object);
  void (*const destroy)(void*) = NeedsCleanup<T>::value ? static_cast<void (*)(void*)>(&Destroy<T>::at) : nullptr;
#if DETHROW_LIBRARY_THROWS
  hash_of(type_of<T>());  // That fills in the name.
#endif
#if DETHROW_HOSTED
  propagate(finish_throw(object, type_of<T>(), destroy, Origin{&What<T>::text, file, line}));
#else
  raise_built(object, type_of<T>(), destroy);
#endif
}

// What follows a throw that is one arm of ?:, to give that arm the other's type.
template <class T> DETHROW_INLINE T unreachable() noexcept { __builtin_unreachable(); }

// The same where that arm cannot be repeated under decltype.
struct Never {
  template <class T> operator T() const noexcept { __builtin_unreachable(); }
};

}  // namespace dethrow

#endif
