// Exception objects: their storage, their lifetime, and throwing them.
#ifndef DETHROW_EXCEPTION_HPP
#define DETHROW_EXCEPTION_HPP
#pragma GCC system_header

#include "cleanup.hpp"
#include "../types/hierarchy.hpp"
#include "storage.hpp"
#include "../unnamed/temporary.hpp"

struct dethrow_exception {
  const dethrow::Type* type;  // Null if C or Objective-C threw it.
  void* object;
  void (*destroy)(void*);
  unsigned references;
#if DETHROW_HOSTED
  // Once a std::exception_ptr has shared it, the library counts its references; this adds or drops one.
  void (*share)(dethrow_exception*, bool add);
  void* shared;
  const char* (*what)(const void*);
  const char* file;
  int line;
#endif
};

namespace dethrow {

typedef dethrow_exception Exception;

// While its object is being built, the storage has an entry of its own.
struct Thrown : Exception {
  Entry unfinished;

  static void run(Entry* entry, Unwinding*) { deallocate(record_of<Thrown>(static_cast<char*>(entry->object))); }
};

inline void retain(Exception* exception) {
#if DETHROW_HOSTED
  if (exception->share) return exception->share(exception, true);
#endif
  ++exception->references;
}

inline void dispose(Exception* exception) {
  if (exception->destroy) exception->destroy(exception->object);
  deallocate(exception);
}

inline void release(Exception* exception) {
#if DETHROW_HOSTED
  if (DETHROW_UNLIKELY(exception->share)) return exception->share(exception, false);
#endif
  if (DETHROW_LIKELY(--exception->references == 0)) dispose(exception);
}

// A running handler. It takes over the reference that the throw held.
struct Caught : Entry {
  Entry* outer;

  DETHROW_INLINE_FOR_SPEED void begin(Exception* exception) {
    Context* context = DETHROW_CONTEXT();
    link(*this, ActionFor<Caught, 0, DETHROW_KIND_OWNER>::value, exception);
    outer = context->caught;
    context->caught = this;
    --context->uncaught;
  }

  static void run(Entry* entry, Unwinding*) {
    DETHROW_CONTEXT()->caught = static_cast<Caught*>(entry)->outer;
    release(static_cast<Exception*>(entry->object));
  }
};

inline Exception* current_exception() {
  const Entry* caught = DETHROW_CONTEXT()->caught;
  return caught ? static_cast<Exception*>(caught->object) : nullptr;
}

inline int uncaught_exceptions() noexcept { return DETHROW_CONTEXT()->uncaught; }

#if DETHROW_TYPE_NAMES
namespace system {
char* demangle(const char*, char*, size_t*, int*) __asm__("__cxa_demangle");
}

inline void report_uncaught(const Exception& exception) {
  const char* name = exception.type ? named(exception.type)->name : "";
  name += *name == '*';
  char* readable = system::demangle(name, nullptr, nullptr, nullptr);
  DETHROW_PRINT("terminate called after throwing an instance of '");
  DETHROW_PRINT(readable ? readable : name);
  DETHROW_PRINT("'\n");
  __builtin_free(readable);
  if (const char* text = exception.what ? exception.what(exception.object) : nullptr) {
    DETHROW_PRINT("  what():  ");
    DETHROW_PRINT(text);
    DETHROW_PRINT("\n");
  }
  char line[16];
  __builtin_snprintf(line, sizeof line, ":%d\n", exception.line);
  DETHROW_PRINT("  thrown at ");
  DETHROW_PRINT(exception.file ? exception.file : "compiled library code\n");
  if (exception.file) DETHROW_PRINT(line);
}
#endif

// The exception counts as caught while the terminate handler runs.
DETHROW_NORETURN DETHROW_COLD inline void terminate_for(Exception* exception) {
  Caught caught;
  caught.begin(exception);
  raise_barrier();
#if DETHROW_TYPE_NAMES
  report_uncaught(*exception);
  terminate();
#else
  fatal("dethrow: uncaught exception\n");
#endif
}

// The caller gives up one reference.
DETHROW_NORETURN __attribute__((noinline)) inline void propagate(Exception* exception) {
  Context* context = DETHROW_CONTEXT();
  ++context->uncaught;
  dethrow_frame* frame = dethrow_search(context, exception);
  if (!frame) terminate_for(exception);
  frame->exception = exception;
  dethrow_unwind(context, frame);
}

DETHROW_NORETURN inline void rethrow() {
  Exception* exception = current_exception();
  if (!exception) fatal(DETHROW_HOSTED ? "terminate called without an active exception\n" : "dethrow: no exception\n");
  retain(exception);
  propagate(exception);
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

struct Throwing {};

// Room for the object. Its size is a constant at each throw, which so chooses between the two of these.
template <bool MayBeOveraligned> __attribute__((noinline)) void* start_throw(size_t size) {
  void* object;
  Thrown* thrown = allocate_with_object<Thrown>(size, object, MayBeOveraligned);
  link(thrown->unfinished, ActionFor<Thrown, 0, DETHROW_KIND_OWNER>::value, object);
  return object;
}

// The object is whole, and its storage needs no entry any more.
DETHROW_NORETURN DETHROW_INLINE_FOR_SPEED void raise_built(void* object, const Type* type, void (*destroy)(void*)) {
  Thrown* thrown = record_of<Thrown>(static_cast<char*>(object));
  unlink(thrown->unfinished);
  thrown->type = type;
  thrown->object = object;
  thrown->destroy = destroy;
  thrown->references = 1;
  propagate(thrown);
}

template <class T> DETHROW_NORETURN __attribute__((noinline)) void raise(T* object, const char* file, int line) {
  DETHROW_UNUSED Thrown* thrown = record_of<Thrown>(object);
  // The entries of its elements are newer than that of its storage.
  if (NeedsCleanup<T>::value) cancel_values_in(DETHROW_CONTEXT()->cleanups, object, sizeof(T));
  register_vptr(object);
#if DETHROW_HOSTED
  thrown->share = nullptr;
  thrown->what = &What<T>::text;
  thrown->file = file;
  thrown->line = line;
#endif
  raise_built(object, type_of<T>(), NeedsCleanup<T>::value ? static_cast<void (*)(void*)>(&Destroy<T>::at) : nullptr);
}

// What follows a throw that is one arm of ?:, to give that arm the other's type.
template <class T> DETHROW_INLINE T unreachable() noexcept { __builtin_unreachable(); }

// The same where that arm cannot be repeated under decltype.
struct Never {
  template <class T> operator T() const noexcept { __builtin_unreachable(); }
};

}  // namespace dethrow

DETHROW_INLINE void* operator new(dethrow::size_t size, dethrow::Throwing) {
  return dethrow::slack_for(size) ? dethrow::start_throw<true>(size) : dethrow::start_throw<false>(size);
}

#endif
