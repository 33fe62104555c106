// The storage and lifetime of exceptions, on a target where compiled code does not share them.
// library/compiled_exceptions.hpp has the same interface for the others.
#ifndef DETHROW_OWN_EXCEPTIONS_HPP
#define DETHROW_OWN_EXCEPTIONS_HPP
#pragma GCC system_header

#include "cleanup.hpp"
#include "positions.hpp"
#include "storage.hpp"

struct dethrow_exception {
  const dethrow::Type* type;  // Null if C or Objective-C threw it.
  void (*destroy)(void*);
  unsigned references;
#if DETHROW_HOSTED
  void* object;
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
#if DETHROW_HOSTED
struct Thrown {
  Exception exception;
#if DETHROW_ELF_MODULES
  const void* position;
#endif
  Entry unfinished;
};

constexpr size_t room_before_thrown = room_before_object<Thrown>();
DETHROW_INLINE Thrown* place_thrown(void* memory, size_t slack, void*& object) {
  return place_object<Thrown>(memory, slack, object);
}
DETHROW_INLINE Thrown* thrown_of(void* object) { return record_of<Thrown>(static_cast<char*>(object)); }
DETHROW_INLINE void* object_of(const Exception* exception) { return exception->object; }

#else
// In firmware no object is aligned more strictly than a block, so it follows at a fixed distance.
union alignas(storage_alignment) Thrown {
  Exception exception;
  Entry unfinished;
};

constexpr size_t room_before_thrown = sizeof(Thrown);
DETHROW_INLINE Thrown* place_thrown(void* memory, size_t, void*& object) {
  object = static_cast<Thrown*>(memory) + 1;
  return static_cast<Thrown*>(memory);
}
DETHROW_INLINE Thrown* thrown_of(void* object) { return static_cast<Thrown*>(object) - 1; }
DETHROW_INLINE void* object_of(const Exception* exception) { return static_cast<Thrown*>(erase(exception)) + 1; }
#endif

struct Unbuilt {
  static void run(Entry* entry, Unwinding*) { deallocate(thrown_of(entry->object)); }

  // The result is the object's place.
  DETHROW_INLINE static void* start(void* memory, size_t slack) {
    void* object;
    Thrown* const thrown = place_thrown(memory, slack, object);
    link(thrown->unfinished, ActionFor<Unbuilt, 0, DETHROW_KIND_OWNER>::value, object);
    place_in_caller(thrown->unfinished);
    return object;
  }
};

// An exception_ptr may take an exception to another task. A hosted system has `share` for that.
DETHROW_INLINE unsigned count_references(Exception* exception, int step) {
  return !DETHROW_HOSTED && DETHROW_CONCURRENT ? add_atomically(exception->references, step)
                                               : exception->references += step;
}

inline void retain(Exception* exception) {
#if DETHROW_HOSTED
  if (exception->share) return exception->share(exception, true);
#endif
  count_references(exception, 1);
}

inline void dispose(Exception* exception) {
  if (exception->destroy) exception->destroy(object_of(exception));
  deallocate(exception);
}

inline void release(Exception* exception) {
#if DETHROW_HOSTED
  if (DETHROW_UNLIKELY(exception->share)) return exception->share(exception, false);
#endif
  if (DETHROW_LIKELY(count_references(exception, -1) == 0)) dispose(exception);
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

  // A throw has popped the entry already, but so the end of a handler can share this.
  __attribute__((noinline)) static void end(Entry& entry) {
    pop(entry);
    DETHROW_CONTEXT()->caught = static_cast<Caught&>(entry).outer;
    release(static_cast<Exception*>(entry.object));
  }
  static void run(Entry* entry, Unwinding*) { end(*entry); }
};

// The frame of a try block.
struct CatchingFrame : dethrow_frame {
  Caught handler;
  DETHROW_INLINE DETHROW_CONSTEXPR20 Entry& caught() { return handler; }

  DETHROW_INLINE void begin_handler() {
    const Unwinding& unwinding = *arriving;
    running.object = unwinding.adjusted;
    handler.begin(unwinding.exception);
  }
};

inline Exception* current_exception() {
  const Entry* caught = DETHROW_CONTEXT()->caught;
  return caught ? static_cast<Exception*>(caught->object) : nullptr;
}

DETHROW_INLINE int& uncaught_count(Context* context) { return context->uncaught; }

// Its type and its object, if C++ threw it.
DETHROW_INLINE Dynamic thrown_by(const Exception* exception) { return {exception->type, object_of(exception)}; }

#if DETHROW_HOSTED
inline Origin origin_of(const Exception* exception) { return {exception->what, exception->file, exception->line}; }
#endif

DETHROW_INLINE Exception* take_for_rethrow(Exception* exception) { return retain(exception), exception; }

// Room for the object. Its size is a constant at each throw, which so chooses between the two of these.
template <bool MayBeOveraligned> DETHROW_COLD void* start_throw(size_t size) {
  const size_t slack = MayBeOveraligned ? slack_for(size) : 0;
  return Unbuilt::start(allocate(room_before_thrown + size + slack), slack);
}

// The object is whole, and its storage needs no entry any more.
DETHROW_INLINE Exception* finish_throw(void* object, const Type* type, void (*destroy)(void*),
                                       DETHROW_UNUSED Origin origin) {
  Thrown* const thrown = thrown_of(object);
  unlink(thrown->unfinished);
  thrown->exception.type = type;
  thrown->exception.destroy = destroy;
  thrown->exception.references = 1;
#if DETHROW_HOSTED
  thrown->exception.object = object;
  thrown->exception.share = nullptr;
  thrown->exception.what = origin.what;
  thrown->exception.file = origin.file;
  thrown->exception.line = origin.line;
#endif
  return &thrown->exception;
}

template <class T> DETHROW_INLINE void check_storable(T* object) { record_of<Thrown>(object); }

}  // namespace dethrow

DETHROW_INLINE void* operator new(dethrow::size_t size, dethrow::Throwing) {
  return dethrow::slack_for(size) ? dethrow::start_throw<true>(size) : dethrow::start_throw<false>(size);
}

#endif
