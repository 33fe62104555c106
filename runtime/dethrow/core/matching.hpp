// Whether a handler's type matches an exception ([except.handle]), and the value that the handler is then given.
#ifndef DETHROW_MATCHING_HPP
#define DETHROW_MATCHING_HPP
#pragma GCC system_header

#include "exception.hpp"

namespace dethrow {

struct Everything;

// Out of line, so that the tests of a chain of handlers stay short.
__attribute__((noinline)) inline bool find_base(const Exception* exception, void*& adjusted, const Type* wanted) {
  return exception->type && (adjusted = find_in(thrown_by(exception), wanted));
}

// The same function type with noexcept; any other type as it is.
template <class T> struct WithNoexcept : Is<T> {};
#if __cpp_noexcept_function_type
#define DETHROW_WITH_NOEXCEPT(qualifiers)                                                                   \
  template <class R, class... A> struct WithNoexcept<R(A...) qualifiers> : Is<R(A...) qualifiers noexcept> {}; \
  template <class R, class... A> struct WithNoexcept<R(A..., ...) qualifiers> : Is<R(A..., ...) qualifiers noexcept> {};
#define DETHROW_WITH_REFERENCES(cv) DETHROW_WITH_NOEXCEPT(cv) DETHROW_WITH_NOEXCEPT(cv&) DETHROW_WITH_NOEXCEPT(cv&&)
DETHROW_WITH_REFERENCES()
DETHROW_WITH_REFERENCES(const)
DETHROW_WITH_REFERENCES(volatile)
DETHROW_WITH_REFERENCES(const volatile)
#undef DETHROW_WITH_REFERENCES
#undef DETHROW_WITH_NOEXCEPT
#endif

template <class T> using Unthrowing = typename WithNoexcept<T>::type;

// How a handler for an unqualified T matches, and reads what `test` has adjusted.
template <class T, bool = IsFunction<T>::value> struct Matching {
  DETHROW_INLINE static bool test(const Exception* exception, void*& adjusted) {
    if (DETHROW_FOR_SIZE || DETHROW_UNLIKELY(exception->type != type_of<T>()))
      return find_base(exception, adjusted, type_of<T>());
    adjusted = object_of(exception);
    return true;
  }
  static T& value(dethrow_frame& frame) { return *static_cast<T*>(frame.running.object); }
};

// A reference to a function is allowed, but no exception has such a type.
template <class Function> struct Matching<Function, true> {
  static bool test(const Exception*, void*&) { return false; }
  static Function& value(dethrow_frame&) { __builtin_unreachable(); }
};

template <> struct Matching<Everything, false> {
  static bool test(const Exception* exception, void*& adjusted) { return adjusted = nullptr, exception->type; }
};

template <class T> struct Matching<T*, false> {
  static bool test(const Exception* exception, void*& adjusted) {
    const Type* thrown = thrown_by(exception).type;
    if (!thrown) return false;
    const bool exact = same_type(thrown, type_of<T*>()) ||
                       (!Same<T, Unthrowing<T>>::value && same_type(thrown, type_of<Unthrowing<T>*>()));
    const TypeKind kind = exact ? pointer_kind : kind_of(thrown);
    if (kind != null_kind && kind != pointer_kind) return false;
    adjusted = kind == null_kind ? nullptr : *static_cast<void**>(thrown_by(exception).object);
    return exact || kind == null_kind || converts_pointer(thrown, type_of<T*>(), adjusted);
  }
  static T*& value(dethrow_frame& frame) {
    typedef T* __attribute__((may_alias)) Pointer;
    const Dynamic thrown = thrown_by(current_exception());
    const bool exact = same_type(thrown.type, type_of<T*>());
    __asm__ volatile("" : : : "memory");
    return *static_cast<Pointer*>(exact ? thrown.object : &frame.running.object);
  }
};

template <class T, class C> struct Matching<T C::*, false> {
  static bool test(const Exception* exception, void*& adjusted) {
    static T C::*null = nullptr;
    const Type* thrown = thrown_by(exception).type;
    if (!thrown) return false;
    const bool is_null = kind_of(thrown) == null_kind;
    adjusted = is_null ? &null : thrown_by(exception).object;
    if (is_compiled(thrown)) return is_null || same_type(thrown, type_of<T C::*>());
    return is_null || converts_by_qualification(thrown, type_of<T C::*>()) ||
           (!Same<T, Unthrowing<T>>::value && same_type(thrown, type_of<Unthrowing<T> C::*>()));
  }
  static T C::*&value(dethrow_frame& frame) {
    __asm__ volatile("" : : : "memory");
    return *static_cast<T C::**>(frame.running.object);
  }
};

}  // namespace dethrow

#endif
