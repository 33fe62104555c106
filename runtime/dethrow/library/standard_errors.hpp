// Throwing the standard exception classes from headers that do not define them, as <vector> does out_of_range. Each
// object is a vptr and perhaps a message, in a layout that the library's ABI fixes.
#ifndef DETHROW_LIBRARY_STANDARD_ERRORS_HPP
#define DETHROW_LIBRARY_STANDARD_ERRORS_HPP
#pragma GCC system_header

#include "../core/room.hpp"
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
  DETHROW_MEMBER_CALL DETHROW_DESTRUCTOR_RESULT (*destroy)(void*);
  DETHROW_MEMBER_CALL void (*destroy_and_delete)(void*);
  DETHROW_MEMBER_CALL const char* (*what)(const void*);
};

// It is thrown as one of the classes that have this layout, which starts with a member `vptr`.
template <class Layout> struct StandIn {
  Layout bytes;

  explicit StandIn(const Layout& built) noexcept : bytes(built) {}
  static const StandardVtable& vtable(const void* object) {
    return *static_cast<const StandardVtable*>(static_cast<const StandIn*>(object)->bytes.vptr);
  }
  static void destroy(void* object) { vtable(object).destroy(object); }
  static const char* what(const void* object) { return vtable(object).what(object); }
};

// IsFatal needs the class's definition.
#if DETHROW_TERMINATE_ON_BAD_ALLOC
template <class T>
struct IsFatalStandard : Any<Same<T, std::bad_alloc>::value, Same<T, std::bad_array_new_length>::value,
                             Same<T, std::length_error>::value> {};
#else
template <class T> struct IsFatalStandard : No {};
#endif

// Every unit compiles the throws of all these classes, so they share what they can.
template <bool Fatal, class Layout> DETHROW_NORETURN DETHROW_COLD void raise_as(const Type* type, const Layout& built) {
  typedef StandIn<Layout> Object;
  Object* const object = ::new (DETHROW_ROOM_FOR(Object(built))) Object(built);
#if DETHROW_HOSTED
  raise_built<Fatal>(object, type, &Object::destroy, nullptr, 0, &Object::what);
#else
  raise_built<Fatal>(object, type, &Object::destroy);
#endif
}

template <class T, class Layout> DETHROW_NORETURN DETHROW_INLINE void raise_standard(Layout built) {
  built.vptr = vtable_of<T>() + 2;
#if !DETHROW_TYPE_NAMES  // With names, the compiled vtable says what the object is.
  register_vptr(reinterpret_cast<const T*>(&built), Yes());
#endif
  raise_as<IsFatalStandard<T>::value>(type_of<T>(), built);
}

struct OnlyVptr {
  const void* vptr;
};

template <class T> DETHROW_NORETURN DETHROW_INLINE void raise_standard() { raise_standard<T>(OnlyVptr()); }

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
