// Local arrays that are copied, or whose elements' destructors may throw.
#ifndef DETHROW_ARRAYS_HPP
#define DETHROW_ARRAYS_HPP
#pragma GCC system_header

#include "parts.hpp"

namespace dethrow {

// It outlives its array. An element whose destructor throws tells its address, and those before it are still whole.
struct Remains : Entry {
  Remains() { link(*this, ActionFor<Nothing, 0, DETHROW_KIND_OWNER>::value, nullptr); }
  ~Remains() { pop(*this); }

  template <class Array> struct Of {
    DETHROW_SMALL static void run(Entry* entry, Unwinding* unwinding) {
      if (const void* destroyed = unfinished_in(*entry, sizeof(Array), unwinding))
        Partial<Array>::destroy_before(entry->object, destroyed);
    }
  };
  // It can also take over a function's result, which GCC destroys if a local's destructor then throws.
  static void follow(void* remains, Entry& result) {
#ifndef __clang__
    static_cast<Remains*>(remains)->action = result.action;
    static_cast<Remains*>(remains)->object = result.object;
    cancel(result);
#endif
  }

  template <class Array> void watch(Array& array) {
    action = &ActionFor<Of<Plain<Array>>, 0, DETHROW_KIND_REMAINS>::value;
    object = dethrow::erase(dethrow::pointer_to(array));
  }
};

// No template can take a variable-length array, but one can take the address of its first element.
struct ElementsGuard : SizedEntry {
  template <class T> struct Of {
    DETHROW_SMALL static void run(Entry* entry, Unwinding*) {
      for (size_t index = static_cast<SizedEntry*>(entry)->size / sizeof(T); index-- > 0;)
        Destroy<T>::at(static_cast<T*>(entry->object) + index);
    }
  };
  template <class T> ElementsGuard(T* first, size_t bytes) {
    dethrow::link(*this, ActionFor<Of<Plain<T>>, 0, DETHROW_KIND_OWNER>::value, ::dethrow::erase(first));
    size = bytes;
  }
  ~ElementsGuard() { pop(*this); }
};

struct At {
  void* address;
};

template <class T, class Source> void copy_into(T& target, Source&& source) {
  ::new (At{dethrow::erase(dethrow::pointer_to(target))}) T(static_cast<Source&&>(source));
}
template <class T, size_t N, class U> void copy_into(T (&target)[N], U (&source)[N]) {
  for (size_t i = 0; i < N; ++i) copy_into(target[i], source[i]);
}
template <class T, size_t N, class U> void copy_into(T (&target)[N], U (&&source)[N]) {
  for (size_t i = 0; i < N; ++i) copy_into(target[i], static_cast<U&&>(source[i]));
}

// The array behind structured bindings. Its entry is a window while it is built, and then its guard.
template <class Array> struct CopiedArray : Entry {
  union {
    Array elements;
  };

  template <class Source> explicit CopiedArray(Source&& source) {
    dethrow::link(*this, ActionFor<Window<Plain<Array>, true>, 0, DETHROW_KIND_OWNER>::value, &elements);
    copy_into(elements, static_cast<Source&&>(source));
    action = &Destroys<Array, DETHROW_KIND_OWNER>::value;
  }
  ~CopiedArray() noexcept(false) {
    unlink(*this);
    Destroy<Plain<Array>>::at(object);
  }
};

template <class Source> CopiedArray<typename Unreferenced<Source>::type> copy_array(Source&& source) {
  return CopiedArray<typename Unreferenced<Source>::type>(static_cast<Source&&>(source));
}

}  // namespace dethrow

inline void* operator new(dethrow::size_t, dethrow::At place) { return place.address; }

#endif
