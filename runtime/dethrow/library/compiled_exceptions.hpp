// Where compiled code can throw and catch, our exceptions are the C++ ABI's own: the same header, the same count of
// uncaught ones, and the same stack of caught ones. So either side can handle, rethrow or keep what the other threw.
// core/own_exceptions.hpp has the same interface for other targets.
#ifndef DETHROW_LIBRARY_COMPILED_EXCEPTIONS_HPP
#define DETHROW_LIBRARY_COMPILED_EXCEPTIONS_HPP
#pragma GCC system_header

#include "../core/cleanup.hpp"
#include "../core/positions.hpp"
#include "../port/atomics.hpp"
#include "../port/stack_walk.hpp"
#include "../types/hierarchy.hpp"

namespace dethrow {

typedef dethrow_exception Exception;

namespace abi {

constexpr unsigned long long gnu_cxx = 0x474e5543432b2b00;  // "GNUCC++"
constexpr unsigned long long gnu_cxx_dependent = gnu_cxx | 1;  // It refers to another's object.

struct alignas(16) UnwindHeader {
  unsigned long long language;
  void (*cleanup)(int reason, UnwindHeader*);
  unsigned long unwinder[2];
};

}  // namespace abi
}  // namespace dethrow

// The layout is that of the Itanium C++ ABI, "Exception Handling". The object follows it.
struct dethrow_exception {
  const dethrow::Type* type;  // Null if C or Objective-C threw it. In a dependent exception, the object.
  void (*destroy)(void*);
  dethrow::TerminateHandler unexpected, terminate;
  dethrow_exception* next;
  int handler_count;  // Negative while it is rethrown.
  int selector;

  // What a compiled handler's personality routine notes here, it notes along with a selector.
  static constexpr int has_origin = -__INT_MAX__;
  union {
    dethrow::Placed<dethrow::Entry> unfinished;
    dethrow::Origin origin;
  };
  dethrow::abi::UnwindHeader unwind;
};

namespace dethrow {
namespace abi {

// An exception's memory must come from malloc, since the library frees it if a std::exception_ptr is its last owner.
// Each of these keeps one such block from throw to throw. An atomic exchange would take a fifth of a throw's time, so
// the first thread to use a `personal` one keeps it, as does any later thread with its context at that address.
struct alignas(64) Spare {
  enum { count = 32, personal = 16, object_bytes = 192 };
  enum : uintptr_t { anyone, nobody };

  Trail trail;         // Of the last throw that used it.
  void* object;        // Its place in the block, or null.
  uintptr_t free_for;  // A context's address, or one of the above.
  uintptr_t owner;     // What `free_for` is between throws.

  DETHROW_INLINE bool take_as_owner(uintptr_t taker) {
    if (__atomic_load_n(&free_for, __ATOMIC_ACQUIRE) != taker) return false;
    __atomic_store_n(&free_for, nobody, __ATOMIC_RELAXED);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    return true;
  }

  DETHROW_INLINE bool take_if_unowned() {
    uintptr_t seen = __atomic_load_n(&free_for, __ATOMIC_RELAXED);
    return seen == anyone &&
           __atomic_compare_exchange_n(&free_for, &seen, nobody, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);
  }

  DETHROW_INLINE void give_back() { __atomic_store_n(&free_for, owner, __ATOMIC_RELEASE); }
};

extern "C" {
DETHROW_IN_MODULE Spare dethrow_spare_exceptions[Spare::count];
}

// libstdc++ counts references before the header. Ours start with one, and are reused only with one.
// `spare` lies in its padding.
struct Counted {
  int references;
  Spare* spare;
  Exception header;
};

void* allocate_exception(size_t) DETHROW_ABI_SYMBOL("__cxa_allocate_exception");
void free_exception(void*) DETHROW_ABI_SYMBOL("__cxa_free_exception");
Exception* allocate_dependent() DETHROW_ABI_SYMBOL("__cxa_allocate_dependent_exception");
void free_dependent(Exception*) DETHROW_ABI_SYMBOL("__cxa_free_dependent_exception");
dethrow_thread_exceptions* thread_exceptions() DETHROW_ABI_SYMBOL("__cxa_get_globals");
DETHROW_NORETURN void rethrow_foreign() DETHROW_ABI_SYMBOL("__cxa_rethrow");
void end_any_handler() DETHROW_ABI_SYMBOL("__cxa_end_catch");
void unexpected() DETHROW_ABI_SYMBOL("_ZSt10unexpectedv");
int allocate_aligned(void**, size_t alignment, size_t size) DETHROW_ABI_SYMBOL("posix_memalign");
// The argument is a std::exception_ptr, which holds the object's address.
void drop_reference(void** pointer) DETHROW_ABI_SYMBOL("_ZNSt15__exception_ptr13exception_ptr10_M_releaseEv");
extern const Type standard_exception DETHROW_ABI_SYMBOL("_ZTISt9exception");
extern const Type forced_unwind DETHROW_ABI_SYMBOL("_ZTIN10__cxxabiv115__forced_unwindE");
int resume(UnwindHeader*) DETHROW_ABI_SYMBOL("_Unwind_Resume_or_Rethrow");
void delete_exception(UnwindHeader*) DETHROW_ABI_SYMBOL("_Unwind_DeleteException");

DETHROW_INLINE Counted& header_of(const void* object) { return static_cast<Counted*>(erase(object))[-1]; }
DETHROW_INLINE Exception* exception_of(UnwindHeader* unwind) { return reinterpret_cast<Exception*>(unwind + 1) - 1; }
DETHROW_INLINE bool is_cxx(const Exception* exception) { return (exception->unwind.language | 1) == gnu_cxx_dependent; }

// After this, the context has them at hand.
DETHROW_INLINE dethrow_thread_exceptions& exceptions_of(Context* context) {
  if (DETHROW_UNLIKELY(!context->exceptions)) context->exceptions = thread_exceptions();
  return *context->exceptions;
}

DETHROW_INLINE void free_storage(void* object) {
  if (Spare* spare = header_of(object).spare) spare->give_back();
  else free_exception(object);
}

DETHROW_INLINE bool is_shared(const void* object) {
  return __atomic_load_n(&header_of(object).references, __ATOMIC_ACQUIRE) != 1;
}

// The last handler has ended, on either side.
DETHROW_HIDDEN __attribute__((noinline)) inline void end_exception(int, UnwindHeader* unwind) {
  void* object = unwind + 1;
  Counted& counted = header_of(object);
  if (DETHROW_LIKELY(!is_shared(object))) {
    if (counted.header.destroy) counted.header.destroy(object);
    return free_storage(object);
  }
  if (Spare* spare = counted.spare) spare->object = nullptr, spare->give_back();
  drop_reference(&object);
}

// The same under another address, which tells at once that the exception is in a spare of this module.
DETHROW_HIDDEN inline void end_in_spare(int reason, UnwindHeader* unwind) { end_exception(reason, unwind); }

inline void fill_in(Exception& exception, unsigned long long language, void (*cleanup)(int, UnwindHeader*)) {
  exception.unexpected = &unexpected;
  exception.terminate = &system::terminate;
  exception.unwind = UnwindHeader{language, cleanup, {}};
}

inline void* prepare(void* object, Spare* spare) {
  header_of(object).references = 1;
  header_of(object).spare = spare;
  fill_in(header_of(object).header, gnu_cxx, spare ? &end_in_spare : &end_exception);
  return object;
}

// A thread returns to the spare that it used last, so that threads do not share cache lines.
DETHROW_INLINE Spare& favourite_spare() {
  return *reinterpret_cast<Spare*>(reinterpret_cast<char*>(dethrow_spare_exceptions) + DETHROW_CONTEXT()->spare_offset);
}

DETHROW_INLINE uintptr_t this_taker() { return reinterpret_cast<uintptr_t>(DETHROW_CONTEXT()); }

DETHROW_COLD DETHROW_HIDDEN inline void* allocate_object(size_t size) {
  unsigned& offset = DETHROW_CONTEXT()->spare_offset;
  for (unsigned tries = size <= Spare::object_bytes ? Spare::count : 0; tries; --tries) {
    Spare& spare = favourite_spare();
    if (spare.take_as_owner(this_taker()) || spare.take_if_unowned()) {
      if (&spare < dethrow_spare_exceptions + Spare::personal) spare.owner = this_taker();
      return spare.object ? spare.object : spare.object = prepare(allocate_exception(Spare::object_bytes), &spare);
    }
    offset = (offset + sizeof(Spare)) % sizeof dethrow_spare_exceptions;
  }
  return prepare(allocate_exception(size), nullptr);
}

// The header starts the block, so its size bounds the alignment. A native throw gives just 16 bytes.
inline void* allocate_aligned_object(size_t size) {
  void* memory;
  if (allocate_aligned(&memory, sizeof(Counted) & -sizeof(Counted), sizeof(Counted) + size))
    return allocate_object(size);
  __builtin_memset(memory, 0, sizeof(Counted));
  return prepare(static_cast<Counted*>(memory) + 1, nullptr);
}

struct Unbuilt {
  static void run(Entry* entry, Unwinding*) { free_storage(entry->object); }

  // While its object is being built, the storage has an entry of its own.
  DETHROW_INLINE static void* start(void* object, const void* position) {
    Placed<Entry>& unfinished = header_of(object).header.unfinished;
    push(unfinished.record, ActionFor<Unbuilt, 0, DETHROW_KIND_OWNER>::value, object);
    unfinished.position = position;
    return object;
  }

  DETHROW_COLD static void* start_slowly(const void* position) {
    return start(allocate_object(Spare::object_bytes), position);
  }
};

inline void end_dependent(int, UnwindHeader* unwind) {
  void* object = erase(exception_of(unwind)->type);
  free_dependent(exception_of(unwind));
  drop_reference(&object);
}

// For a further throw of an object. It takes over one reference.
inline Exception* dependent_on(void* object) {
  Exception* exception = allocate_dependent();
  exception->type = static_cast<const Type*>(object);
  fill_in(*exception, gnu_cxx_dependent, &end_dependent);
  return exception;
}

// A handler that pthread_exit or pthread_cancel enters is given one of these, as an abi::__forced_unwind.
struct ThreadEnd {
  const void* vptr;
  UnwindHeader* unwind;  // The C library's own exception, until it goes on. Deleting it ends the program.

  static void destroy(void* object) {
    if (UnwindHeader* const swallowed = static_cast<ThreadEnd*>(object)->unwind) delete_exception(swallowed);
  }

  DETHROW_COLD static Exception* make() {
    void* const object = allocate_object(sizeof(ThreadEnd));
    *static_cast<ThreadEnd*>(object) = ThreadEnd();
    Counted& counted = header_of(object);
    counted.header.type = &forced_unwind;
    counted.header.destroy = &destroy;
    counted.header.handler_count = counted.header.selector = 0;
    return &counted.header;
  }

  static ThreadEnd& in(Exception* exception) { return *reinterpret_cast<ThreadEnd*>(exception + 1); }

  // The unwinder then ends the handler, as it does any other entry.
  DETHROW_COLD DETHROW_NORETURN void go_on() {
    DETHROW_MEET_UNWINDER();
    UnwindHeader* const taken = unwind;
    unwind = nullptr;
    ++exceptions_of(DETHROW_CONTEXT()).uncaught;
    resume(taken);
    terminate();
  }
};

DETHROW_INLINE bool is_in_spare(const Exception* exception) { return exception->unwind.cleanup == &end_in_spare; }
DETHROW_INLINE Trail& trail_of(const Exception* in_spare) { return header_of(in_spare + 1).spare->trail; }

DETHROW_COLD inline void name_type_of(const void* object) { fill_in_name(header_of(object).header.type); }

DETHROW_COLD inline const char* what_of_compiled(const void* object) {
  enum { what_slot = 2 };
  const void* base = find_in({header_of(object).header.type, erase(object)}, &standard_exception);
  return base ? (*static_cast<const char* (*const* const*)(const void*)>(base))[what_slot](base) : nullptr;
}

}  // namespace abi

// Its type and its object, if C++ threw it.
DETHROW_INLINE Dynamic thrown_by(const Exception* exception) {
  if (!exception->type || exception->unwind.language == abi::gnu_cxx) return {exception->type, erase(exception + 1)};
  return {abi::header_of(exception->type).header.type, erase(exception->type)};
}

// The object, where `type` is known to be its type.
DETHROW_INLINE void* object_of(const Exception* exception) { return erase(exception + 1); }

inline Origin origin_of(const Exception* exception) {
  const Exception& primary = abi::header_of(thrown_by(exception).object).header;
  return primary.selector == Exception::has_origin ? primary.origin : Origin{&abi::what_of_compiled, nullptr, 0};
}

DETHROW_INLINE int& uncaught_count(Context* context) { return abi::exceptions_of(context).uncaught; }

inline Exception* current_exception() { return abi::exceptions_of(DETHROW_CONTEXT()).caught; }

// A running handler. These are the steps of __cxa_begin_catch and __cxa_end_catch.
struct Caught : Entry {
  __attribute__((noinline)) void begin(Exception* exception) {
    push(*this, action_of_handler(), exception);
    count_as_caught(exception);
  }

  DETHROW_INLINE static const Action& action_of_handler() { return ActionFor<Caught, 0, DETHROW_KIND_OWNER>::value; }

  DETHROW_INLINE_FOR_SPEED static void count_as_caught(Exception* exception) {
    dethrow_thread_exceptions& thread = *DETHROW_CONTEXT()->exceptions;
    Exception* const innermost = thread.caught;
    thread.caught = exception;
    --thread.uncaught;
    if (DETHROW_LIKELY(!exception->handler_count)) {
      exception->handler_count = 1;
      exception->next = innermost;
      return;
    }
    exception->handler_count = __builtin_abs(exception->handler_count) + 1;
    if (innermost != exception) exception->next = innermost;
  }

  // A throw has popped the entry already, but so the end of a handler can share this.
  __attribute__((noinline)) static void end(Entry& entry) {
    pop(entry);
    dethrow_thread_exceptions& thread = *DETHROW_CONTEXT()->exceptions;
    Exception* const exception = thread.caught;
    if (DETHROW_UNLIKELY(!exception) || DETHROW_UNLIKELY(!abi::is_in_spare(exception)) ||
        DETHROW_UNLIKELY(exception->handler_count != 1))
      return abi::end_any_handler();
    thread.caught = exception->next;
    if (!DETHROW_FOR_SPEED || exception->destroy || abi::is_shared(exception + 1))
      return abi::end_exception(0, &exception->unwind);
    abi::header_of(exception + 1).spare->give_back();
  }

  static void run(Entry* entry, Unwinding*) { end(*entry); }
};

// The frame of a try block. Its handler's entry needs no room of its own.
struct CatchingFrame : dethrow_frame {
  DETHROW_INLINE DETHROW_CONSTEXPR20 Entry& caught() { return running; }

  DETHROW_INLINE void begin_handler() {
    const Unwinding& unwinding = *arriving;
    running.action = &Caught::action_of_handler();
    running.object = unwinding.adjusted;
    DETHROW_CONTEXT()->cleanups = &running;
    Caught::count_as_caught(unwinding.exception);
  }
};

// The exception of the innermost handler, ready to be thrown again.
inline Exception* take_for_rethrow(Exception* exception) {
  if (!abi::is_cxx(exception)) abi::rethrow_foreign();
  if (DETHROW_UNLIKELY(exception->type == &abi::forced_unwind)) abi::ThreadEnd::in(exception).go_on();
  exception->handler_count = -exception->handler_count;
  return exception;
}

DETHROW_COLD DETHROW_HIDDEN inline void* start_small_throw() {
  abi::Spare& spare = abi::favourite_spare();
  if (spare.take_as_owner(abi::this_taker())) {
    if (spare.object) return abi::Unbuilt::start(spare.object, __builtin_dwarf_cfa());
    spare.give_back();
  }
  return abi::Unbuilt::start_slowly(__builtin_dwarf_cfa());
}

template <bool IsOveraligned> DETHROW_COLD void* start_throw(size_t size) {
  void* const object = IsOveraligned ? abi::allocate_aligned_object(size) : abi::allocate_object(size);
  return abi::Unbuilt::start(object, __builtin_dwarf_cfa());
}

// The object is whole, and its storage needs no entry any more. Compiled code will read the type's name.
DETHROW_INLINE Exception* finish_throw(void* object, const Type* type, void (*destroy)(void*), Origin origin) {
  Exception& header = abi::header_of(object).header;
  Entry& unfinished = header.unfinished.record;
  if (DETHROW_LIKELY(DETHROW_CONTEXT()->cleanups == &unfinished)) pop(unfinished);
  else take_out(unfinished);
  header.type = type;
  header.destroy = destroy;
  header.handler_count = 0;
  header.selector = Exception::has_origin;
  header.origin = origin;
  return &header;
}

template <class T> DETHROW_INLINE void check_storable(T*) {}

}  // namespace dethrow

DETHROW_INLINE void* operator new(dethrow::size_t size, dethrow::Throwing) {
  DETHROW_MEET_UNWINDER();
  return size <= dethrow::abi::Spare::object_bytes ? dethrow::start_small_throw() : dethrow::start_throw<false>(size);
}

// The second parameter is a std::align_val_t.
template <class Alignment> DETHROW_INLINE void* operator new(dethrow::size_t size, Alignment, dethrow::Throwing) {
  DETHROW_MEET_UNWINDER();
  return dethrow::start_throw<true>(size);
}

#endif
