// A delete-expression whose destructor throws still frees the memory, and destroys the rest of an array.
#ifndef DETHROW_DELETION_HPP
#define DETHROW_DELETION_HPP
#pragma GCC system_header

#include "allocation.hpp"

namespace dethrow {

template <class Scope, class T, class Array, bool = __has_virtual_destructor(T)> struct Deletion {
  static void* memory_of(const volatile T* object) { return ::dethrow::erase(object); }
  static void run(Entry* entry, Unwinding*) { Operators<Scope, T, No>::release(entry->object, sizeof(T)); }
};

// The translator has seen that no such class has an operator of its own.
template <class Scope, class T> struct Deletion<Scope, T, No, true> {
  static void* memory_of(const volatile T* object) { return erase(dynamic_cast<const volatile void*>(object)); }
  static void run(Entry* entry, Unwinding*) { global_delete(No(), entry->object); }
};

template <class Scope, class T, bool IsVirtual> struct Deletion<Scope, T, Yes, IsVirtual> {
  static void* memory_of(const volatile void* array) { return erase(array); }
  static void run(Entry* entry, Unwinding* unwinding) {
    const size_t size = static_cast<size_t*>(entry->object)[-1] * sizeof(T);
    if (const void* destroyed = unfinished_in(*entry, size, unwinding))
      destroy_elements_before<T>(entry->object, destroyed);
    Operators<Scope, T, Yes>::release(static_cast<char*>(entry->object) - array_cookie<T>(), size + array_cookie<T>());
  }
};

template <bool IsGlobal, class Array, class T> T* deleting(T* object, Entry&& entry = Entry()) noexcept {
  typedef Deletion<typename Choose<IsGlobal, No, Element<T>>::type, Element<T>, Array> Task;
  dethrow::link(entry, ActionFor<Task, 0, DETHROW_KIND_REMAINS>::value, Task::memory_of(object));
  return object;
}

DETHROW_INLINE void finish_deletion() noexcept { pop(*DETHROW_CONTEXT()->cleanups); }

}  // namespace dethrow

#endif
