// Throwing the standard exception classes from headers that do not define them, as <vector> does out_of_range. Each
// object is a vptr and perhaps a message, in a layout that the library's ABI fixes.
#ifndef DETHROW_LIBRARY_STANDARD_ERRORS_HPP
#define DETHROW_LIBRARY_STANDARD_ERRORS_HPP
#pragma GCC system_header

#include "../core/exception.hpp"
#include "../types/dynamic_type.hpp"

#pragma GCC visibility push(default)
namespace std {
class exception;
class bad_alloc;
}  // namespace std
#pragma GCC visibility pop

namespace dethrow {

template <class T> const void* const* vtable_of();

inline void* same_address(void* object) { return object; }

template <class B> struct OnlyBase {
  static const Base* get() {
    static const Base base = {type_of<B>(), &same_address, true, false, true};
    return &base;
  }
  static constexpr const Base* (*function())() { return &get; }
};

template <> struct BaseSource<std::exception> {
  static constexpr const Base* (*function())() { return nullptr; }
};

// The virtual functions of std::exception.
struct StandardVtable {
  DETHROW_MEMBER_CALL void (*destroy)(void*);
  DETHROW_MEMBER_CALL void (*destroy_and_delete)(void*);
  DETHROW_MEMBER_CALL const char* (*what)(const void*);

  static const StandardVtable& of(const void* object) { return *static_cast<const StandardVtable*>(vptr_of(object)); }
  static void destroy_at(void* object) { of(object).destroy(object); }
  static const char* what_at(const void* object) { return of(object).what(object); }
};

// It moves the object's bytes into storage.
DETHROW_NORETURN __attribute__((noinline)) inline void raise_bytes(const Type* type, const void* bytes, size_t size) {
  void* object;
  Exception* exception = allocate_with_object<Exception>(size, object, false);
  __builtin_memcpy(object, bytes, size);
  *exception = Exception();
  exception->type = type;
  exception->object = object;
  exception->destroy = &StandardVtable::destroy_at;
  exception->references = 1;
#if DETHROW_HOSTED
  exception->what = &StandardVtable::what_at;
#endif
  propagate(exception);
}

// `Layout` starts with a member `vptr`.
template <class T, class Layout> DETHROW_NORETURN DETHROW_INLINE void raise_standard(Layout& object) {
  object.vptr = vtable_of<T>() + 2;
  // With names, the compiled vtable says what the object is.
  register_vptr(reinterpret_cast<const T*>(&object), Bool<!DETHROW_TYPE_NAMES>());
  raise_bytes(type_of<T>(), &object, sizeof object);
}

struct OnlyVptr {
  const void* vptr;
};

template <class T> DETHROW_NORETURN DETHROW_INLINE void raise_standard() {
  OnlyVptr object;
  raise_standard<T>(object);
}

}  // namespace dethrow

// `length` is that of the class's name, as its symbols have it.
#define DETHROW_STANDARD_ERROR(length, name, base)                                                               \
  namespace dethrow {                                                                                            \
  extern const void* const vtable_of_##name[] __asm__(DETHROW_SYMBOL_NAME("_ZTVSt" #length #name)) DETHROW_VISIBLE; \
  template <> DETHROW_INLINE const void* const* vtable_of<std::name>() { return vtable_of_##name; }              \
  template <> struct BaseSource<std::name> : OnlyBase<std::base> {};                                             \
  }

DETHROW_STANDARD_ERROR(9, bad_alloc, exception)

#endif
