// The counted exception objects of the compiled C++ runtime, to which its std::exception_ptr points.
#ifndef DETHROW_LIBRARY_NATIVE_EXCEPTIONS_HPP
#define DETHROW_LIBRARY_NATIVE_EXCEPTIONS_HPP
#pragma GCC system_header

#include "../core/exception.hpp"
#include "../port/libcxxabi.hpp"

#if DETHROW_HOSTED && DETHROW_UNWINDER && !DETHROW_LIBRARY_THROWS
#define DETHROW_COMPILED(name) __asm__(DETHROW_SYMBOL_NAME(name)) DETHROW_VISIBLE

namespace dethrow {
namespace native {

typedef DETHROW_MEMBER_CALL void (*Destructor)(void*);
void* allocate(size_t) DETHROW_COMPILED("__cxa_allocate_exception");
void end_catch() DETHROW_COMPILED("__cxa_end_catch");

// `current` and `finish` give the caller one reference.
#ifdef _LIBCPP_VERSION
void* current() DETHROW_COMPILED("__cxa_current_primary_exception");
void retain(void* object) DETHROW_COMPILED("__cxa_increment_exception_refcount");
void release(void* object) DETHROW_COMPILED("__cxa_decrement_exception_refcount");

// What libc++abi keeps directly before the object, from its type on.
struct Header {
  const Type* type;
  Destructor destroy;
  TerminateHandler unexpected, terminate;
  void* handling[words_between_handlers_and_object];
};

inline const Type* type_of(void* object) { return static_cast<Header*>(object)[-1].type; }

inline void finish(void* object, const Type* type, Destructor destroy) {
  static_cast<Header*>(object)[-1] = Header{type, destroy, system::get_terminate(), system::get_terminate(), {}};
  retain(object);
}

#else
// It is passed and returned as std::exception_ptr is.
struct Pointer {
  void* object;
  explicit Pointer(void* counted) : object(counted) {}
  Pointer(const Pointer& other) : object(other.object) {}

  void copy(const Pointer&) DETHROW_COMPILED("_ZNSt15__exception_ptr13exception_ptrC1ERKS0_");
  void destroy() DETHROW_COMPILED("_ZNSt15__exception_ptr13exception_ptrD1Ev");
  const Type* type() const DETHROW_COMPILED("_ZNKSt15__exception_ptr13exception_ptr20__cxa_exception_typeEv");
};

Pointer current_pointer() DETHROW_COMPILED("_ZSt17current_exceptionv");
void* initialise(void* object, const Type*, Destructor) DETHROW_COMPILED("__cxa_init_primary_exception");

inline void* current() { return current_pointer().object; }
inline void retain(void* object) { Pointer(nullptr).copy(Pointer(object)); }
inline void release(void* object) { Pointer(object).destroy(); }
inline const Type* type_of(void* object) { return Pointer(object).type(); }

inline void finish(void* object, const Type* type, Destructor destroy) {
  initialise(object, type, destroy);
  retain(object);
}
#endif

// One of our exceptions is shared through a native object that points to it and owns it.
struct Box {
  Exception* exception;

  // Compiled code may read it as a std::type_info.
  static const Type* type() {
    static const void* const info[] = {compiled_vtable + 2, "N7dethrow6native3BoxE"};
    return reinterpret_cast<const Type*>(info);
  }
  static bool is(void* object) { return __builtin_strcmp(native::type_of(object)->name, type()->name) == 0; }
  static DETHROW_MEMBER_CALL void destroy(void* box) { dispose(static_cast<Box*>(box)->exception); }
  static void share(Exception* exception, bool add) {
    add ? native::retain(exception->shared) : native::release(exception->shared);
  }

  static const void* const compiled_vtable[] DETHROW_COMPILED("_ZTVSt9type_info");
};

// The value of an exception_ptr to it, with one more reference. Until the first, only this thread has known of it.
inline void* pointer_to(Exception* exception) {
  if (!exception->share) {
    Box* box = static_cast<Box*>(allocate(sizeof(Box)));
    box->exception = exception;
    finish(box, Box::type(), &Box::destroy);
    for (unsigned held = 0; held < exception->references; ++held) retain(box);
    exception->shared = box;
    exception->share = &Box::share;
  } else {
    retain(exception->shared);
  }
  return exception->shared;
}

// An exception that compiled code made is ours for as long as it is thrown or handled, when it holds one reference.
inline void share_adopted(Exception* exception, bool add) {
  if (add ? ++exception->references : --exception->references) return;
  release(exception->shared);
  deallocate(exception);
}

// It takes over one reference.
inline Exception* exception_at(void* object) {
  if (Box::is(object)) return static_cast<Box*>(object)->exception;
  if (!DETHROW_TYPE_NAMES) fatal("dethrow: an exception of compiled code cannot be rethrown without type names\n");
  Exception* exception = static_cast<Exception*>(::dethrow::allocate(sizeof(Exception)));
  *exception = Exception();
  exception->type = type_of(object);
  exception->object = exception->shared = object;
  exception->references = 1;
  exception->share = &share_adopted;
  return exception;
}

}  // namespace native
}  // namespace dethrow

#undef DETHROW_COMPILED
#endif

#endif
