// Makes what compiled code throws, libstdc++ above all, reach translated handlers. The ABI's entry points are defined
// here. A throw that a compiled handler will catch goes on natively; any other runs the cleanups of the compiled frames
// that it leaves, and then becomes one of ours.
#ifndef DETHROW_LIBRARY_COMPILED_THROWS_HPP
#define DETHROW_LIBRARY_COMPILED_THROWS_HPP
#pragma GCC system_header

#include "../types/cast.hpp"
#include "../core/handlers.hpp"
#include "range_checks.hpp"

#if DETHROW_LIBRARY_THROWS
namespace dethrow {
namespace abi {

// The layouts are those of the Itanium C++ ABI, "Exception Handling", with libstdc++'s reference count.
struct alignas(16) UnwindHeader {
  unsigned long language;
  void (*cleanup)(int, UnwindHeader*);
  unsigned long unwinder[2];
};

struct Header {
  const Type* type;
  void (*destroy)(void*);
  TerminateHandler unexpected, terminate;
  Header* next;
  int handler_count, handler_switch;
  void* personality[4];
  UnwindHeader unwind;
};

struct CountedHeader {
  int references;
  Header header;
};

struct Globals {
  Header* caught;
  unsigned uncaught;
};

constexpr unsigned long gnu_cxx = 0x474e5543432b2b00;  // "GNUCC++"
enum { search_phase = 1, end_of_stack = 16, normal_stop = 4, handler_found = 6 };

// It is passed and returned as std::exception_ptr is.
struct Pointer {
  void* object;
  explicit Pointer(void* counted) : object(counted) {}
  Pointer(const Pointer& other) : object(other.object) {}
};

typedef int (*Personality)(int version, int actions, unsigned long language, UnwindHeader*, void* frame);
typedef int (*Stop)(int version, int actions, unsigned long language, UnwindHeader*, void* frame, void* argument);

#define DETHROW_SYMBOL(name) __asm__(name) __attribute__((visibility("default")))
void* allocate_exception(size_t) DETHROW_SYMBOL("__cxa_allocate_exception");
Globals* globals() DETHROW_SYMBOL("__cxa_get_globals");
Pointer current_exception() DETHROW_SYMBOL("_ZSt17current_exceptionv");
void add_reference(Pointer*) DETHROW_SYMBOL("_ZNSt15__exception_ptr13exception_ptr9_M_addrefEv");
void drop_reference(Pointer*) DETHROW_SYMBOL("_ZNSt15__exception_ptr13exception_ptr10_M_releaseEv");
int backtrace(int (*)(void* frame, void*), void*) DETHROW_SYMBOL("_Unwind_Backtrace");
int forced_unwind(UnwindHeader*, Stop, void*) DETHROW_SYMBOL("_Unwind_ForcedUnwind");
int raise_exception(UnwindHeader*) DETHROW_SYMBOL("_Unwind_RaiseException");
int resume_or_rethrow(UnwindHeader*) DETHROW_SYMBOL("_Unwind_Resume_or_Rethrow");
uintptr_t stack_pointer(void* frame) DETHROW_SYMBOL("_Unwind_GetCFA");
void* language_data(void* frame) DETHROW_SYMBOL("_Unwind_GetLanguageSpecificData");
void* find_symbol(void*, const char*) DETHROW_SYMBOL("dlsym") __attribute__((weak));
// AddressSanitizer can move locals off the stack.
void* current_fake_stack() DETHROW_SYMBOL("__asan_get_current_fake_stack") __attribute__((weak));
void* real_stack_address(void*, void*, void**, void**) DETHROW_SYMBOL("__asan_addr_is_in_fake_stack")
    __attribute__((weak));
extern const Type standard_exception DETHROW_SYMBOL("_ZTISt9exception");

inline CountedHeader& header_of(void* object) { return static_cast<CountedHeader*>(object)[-1]; }

inline void share(Exception* exception, bool add) {
  Pointer pointer(exception->shared);
  add ? add_reference(&pointer) : drop_reference(&pointer);
}

// Ours for as long as it is thrown or handled, when it holds one of the library's references.
inline void share_adopted(Exception* exception, bool add) {
  if (add ? ++exception->references : --exception->references) return;
  share(exception, false);
  deallocate(exception);
}

inline const char* what_of_adopted(const void* object) {
  const void* base = search_for(&standard_exception).in(header_of(erase(object)).header.type, erase(object));
  return base ? what_of_standard_exception(base) : nullptr;
}

// It takes over one reference.
inline Exception* adopt(void* object) {
  Exception* exception = static_cast<Exception*>(allocate(sizeof(Exception)));
  *exception = Exception{header_of(object).header.type, object, nullptr, 1, &share_adopted, object, &what_of_adopted};
  return exception;
}

// An address in the stack frame of the function that has this try block.
inline uintptr_t stack_of(const dethrow_frame& frame) {
  const void* real =
      real_stack_address ? real_stack_address(current_fake_stack(), erase(&frame), nullptr, nullptr) : nullptr;
  return reinterpret_cast<uintptr_t>(real ? real : &frame);
}

// A compiled frame's cleanups overwrite the frames below it, so none may run above our newest entry or frame.
inline uintptr_t lowest_live_address(uintptr_t bottom) {
  const Context* context = DETHROW_CONTEXT();
  uintptr_t lowest = stack_of(*context->frames);
  for (const Entry* entry = context->cleanups; entry != context->frames->cleanups; entry = entry->older) {
    const uintptr_t address = reinterpret_cast<uintptr_t>(entry);
    if (address > bottom && address < lowest) lowest = address;
  }
  return lowest;
}

struct HandlerSearch {
  void* object;
  bool found, has_cleanups;

  static int step(void* frame, void* argument) {
    HandlerSearch& search = *static_cast<HandlerSearch*>(argument);
    if (stack_pointer(frame) > stack_of(*DETHROW_CONTEXT()->frames)) return normal_stop;
    if (!language_data(frame)) return 0;
    search.has_cleanups = true;
    const Personality personality = find_symbol ? Personality(find_symbol(nullptr, "__gxx_personality_v0")) : nullptr;
    UnwindHeader& unwind = header_of(search.object).header.unwind;
    search.found = personality && personality(1, search_phase, gnu_cxx, &unwind, frame) == handler_found;
    return search.found ? normal_stop : 0;
  }
};

struct Leaving {
  UnwindHeader unwind;
  void* object;
  uintptr_t limit;

  DETHROW_NORETURN void finish() {
    void* const thrown = object;
    deallocate(this);
    propagate(adopt(thrown));
  }

  static int stop(int, int actions, unsigned long, UnwindHeader*, void* frame, void* argument) {
    Leaving* leaving = static_cast<Leaving*>(argument);
    if ((actions & end_of_stack) || stack_pointer(frame) > leaving->limit) leaving->finish();
    return 0;
  }
};

inline void delete_exception(int, UnwindHeader* unwind) {
  Pointer pointer(unwind + 1);
  drop_reference(&pointer);
}

inline bool has_compiled_handler(void* object, bool& has_cleanups) {
  HandlerSearch search = {object, false, false};
  if (DETHROW_CONTEXT()->frames) backtrace(&HandlerSearch::step, &search);
  has_cleanups = search.has_cleanups;
  return search.found || !DETHROW_CONTEXT()->frames;
}

// It takes over one reference.
DETHROW_NORETURN inline void leave_compiled_code(void* object, bool has_cleanups) {
  Leaving* leaving = static_cast<Leaving*>(allocate(sizeof(Leaving)));
  *leaving =
      Leaving{UnwindHeader{}, object, lowest_live_address(reinterpret_cast<uintptr_t>(__builtin_frame_address(0)))};
  if (has_cleanups) forced_unwind(&leaving->unwind, &Leaving::stop, leaving);
  leaving->finish();
}

#define DETHROW_REPLACES(name) DETHROW_SYMBOL(name) __attribute__((used))
#if DETHROW_HAS_FEATURE(address_sanitizer)
// Clang links the sanitizer's weak definition first. Only a strong one wins, in a group so that there is just one.
#ifdef __x86_64__
#define DETHROW_BRANCH "jmp dethrow_compiled_throw@PLT"
#else
#define DETHROW_BRANCH "b dethrow_compiled_throw"
#endif
__asm__(".ifndef __cxa_throw\n.pushsection .text.dethrow_throw,\"axG\",%progbits,dethrow_throw,comdat\n"
        ".globl __cxa_throw\n.type __cxa_throw,%function\n__cxa_throw: " DETHROW_BRANCH "\n.popsection\n.endif");
#undef DETHROW_BRANCH
inline void throw_object(void*, const Type*, void (*)(void*)) DETHROW_REPLACES("dethrow_compiled_throw");
#else
inline void throw_object(void*, const Type*, void (*)(void*)) DETHROW_REPLACES("__cxa_throw");
#endif
inline void rethrow_caught() DETHROW_REPLACES("__cxa_rethrow");
// A static libstdc++ has this one in the same object as the other two.
inline CountedHeader* start_exception(void*, const Type*, void (*)(void*))
    DETHROW_REPLACES("__cxa_init_primary_exception");
#undef DETHROW_REPLACES
#undef DETHROW_SYMBOL

inline CountedHeader* start_exception(void* object, const Type* type, void (*destroy)(void*)) {
  CountedHeader& counted = header_of(object);
  counted.references = 0;
  counted.header.type = type;
  counted.header.destroy = destroy;
  counted.header.unexpected = system::get_unexpected();
  counted.header.terminate = system::get_terminate();
  counted.header.unwind.language = gnu_cxx;
  counted.header.unwind.cleanup = &delete_exception;
  return &counted;
}

inline void throw_object(void* object, const Type* type, void (*destroy)(void*)) {
  CountedHeader* counted = start_exception(object, type, destroy);
  counted->references = 1;
  if (RangeCheck::announced(type)) propagate(adopt(object));
  bool has_cleanups;
  if (!has_compiled_handler(object, has_cleanups)) leave_compiled_code(object, has_cleanups);
  ++globals()->uncaught;
  raise_exception(&counted->header.unwind);
  --globals()->uncaught;
  propagate(adopt(object));
}

inline void rethrow_caught() {
  Globals* const state = globals();
  Header* const header = state->caught;
  if (!header) terminate();
  Pointer pointer = current_exception();  // Null for a forced unwinding.
  bool has_cleanups;
  if (pointer.object && !has_compiled_handler(pointer.object, has_cleanups))
    leave_compiled_code(pointer.object, has_cleanups);
  if (pointer.object) header->handler_count = -header->handler_count;
  else state->caught = nullptr;
  void* const object = pointer.object;
  if (object) drop_reference(&pointer);
  state->uncaught += object != nullptr;
  resume_or_rethrow(&header->unwind);
  if (!object) terminate();
  Pointer again(object);
  add_reference(&again);
  propagate(adopt(object));
}

}  // namespace abi
}  // namespace dethrow
#endif

#endif
