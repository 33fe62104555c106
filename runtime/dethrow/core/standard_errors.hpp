// The exceptions that the language itself throws, in a unit that may not have included their headers.
#ifndef DETHROW_STANDARD_ERRORS_HPP
#define DETHROW_STANDARD_ERRORS_HPP
#pragma GCC system_header

#include "exception.hpp"
#include "../parts/base_vptrs.hpp"

#if __has_include(<typeinfo>)
namespace std {
#pragma GCC visibility push(default)
class bad_array_new_length;
class bad_cast;
class bad_exception;
class bad_typeid;
class exception;
#pragma GCC visibility pop
}  // namespace std
#endif

namespace dethrow {

#if __has_include(<typeinfo>)
namespace errors = ::std;
#else
namespace errors {
class bad_array_new_length;
class bad_cast;
class bad_exception;
class bad_typeid;
class exception;
}  // namespace errors
#endif

template <class T>
struct CatchesBadException : Bool<Same<T, errors::bad_exception>::value || Same<T, errors::exception>::value> {};

#if DETHROW_TYPE_NAMES
inline const char* what_of_standard_exception(const void* object) {
  enum { what_slot = 2 };
  return static_cast<const char* (*const*)(const void*)>(vptr_of(object))[what_slot](object);
}

// These classes hold nothing but a vptr.
DETHROW_NORETURN DETHROW_COLD inline void raise_by_vtable(const void* const* vtable) {
  void* const object = ::new (Throwing{}) const void*(vtable + 2);
  const Type* type = static_cast<const Type*>(vtable[1]);
  Exception* const exception = finish_throw(object, type, nullptr, Origin{&what_of_standard_exception, nullptr, 0});
  if (is_fatal(exception)) throw_fatally(exception);
  propagate(exception);
}

#define DETHROW_RAISER(name, mangled)                                                                        \
  extern const void* const name##_vtable[] __asm__("_ZTVSt" mangled) __attribute__((visibility("default"))); \
  template <class> DETHROW_NORETURN void raise_##name() { raise_by_vtable(name##_vtable); }

#else
struct BadType {};

// A unit that has not defined the standard class throws one that only `catch (...)` catches.
template <class Standard, class Dependent> DETHROW_NORETURN void raise_if_defined() {
  typedef typename Choose<sizeof(Dependent*) != 0, Standard, void>::type Wanted;
  typedef typename Choose<decltype(is_complete<Wanted>(Rank<1>()))::value, Wanted, BadType>::type Available;
  ::dethrow::raise(::new (Throwing{}) Available(), nullptr, 0);
}

#define DETHROW_RAISER(name, mangled) \
  template <class Dependent> DETHROW_NORETURN void raise_##name() { raise_if_defined<errors::name, Dependent>(); }
#endif

DETHROW_RAISER(bad_array_new_length, "20bad_array_new_length")
DETHROW_RAISER(bad_cast, "8bad_cast")
DETHROW_RAISER(bad_exception, "13bad_exception")
DETHROW_RAISER(bad_typeid, "10bad_typeid")
#undef DETHROW_RAISER

}  // namespace dethrow

#endif
