// While its bases are built, an object has no vptr to find its virtual bases by. A virtual marker tells when it is
// not itself a base: then they lie where the compiler knows them to be.
#ifndef DETHROW_COMPLETE_OBJECT_HPP
#define DETHROW_COMPLETE_OBJECT_HPP
#pragma GCC system_header

#include "markers.hpp"

namespace dethrow {

// A compiler converts to a virtual base without reading the object if it knows the object's whole type.
#ifdef __clang__
template <class T, bool = __is_final(T)> struct Whole final : T { ~Whole(); };
template <class T> struct Whole<T, true> {};
template <class T, class B> void* base_of_complete(void* object) {
  return base_of<typename Choose<__is_final(T), T, Whole<T>>::type, B>(object, IsReachable<T, B>());
}
#else
template <class T> struct Whole { T object; };
template <class T, class B> void* base_of_complete(void* whole, Yes) { return (B*)&static_cast<Whole<T>*>(whole)->object; }
template <class T, class B> void* base_of_complete(void*, No) { return nullptr; }
template <class T, class B> void* base_of_complete(void* object) {
  return base_of_complete<T, B>(object, Bool<IsReachable<T, B>::value && !__is_abstract(T)>());
}
#endif

// Adds the virtual bases among and within the first `count` bases of a Part, in the order of construction.
template <class T, class Part> void find_in_complete(VirtualBases&, void*, unsigned, Types<>) {}
template <class T, class Part, class B, class... Rest>
void find_in_complete(VirtualBases& found, void* object, unsigned count, Types<B, Rest...>) {
  if (count == 0) return;
  find_in_complete<T, B>(found, object, all_parts, BasesOf<B>());
  if (IsVirtual<Part, B>::value && NeedsCleanup<B>::value) found.add<B>(base_of_complete<T, B>(object));
  find_in_complete<T, Part>(found, object, count - 1, Types<Rest...>());
}

// Each of the names ends with a comma, or with the string.
inline bool names_class(const char* constructor, const char* names) {
  while (*names) {
    const char* rest = constructor;
    while (*names == ' ') ++names;
    while (*names && *names != ',' && *rest == *names) ++rest, ++names;
    if ((!*names || *names == ',') && (!*rest || *rest == '<')) return true;
    while (*names && *names++ != ',') {}
  }
  return false;
}

template <class Class, unsigned Count, bool Active> struct VirtualMarker {
  DETHROW_COMPARES_EQUAL(VirtualMarker)
};

// Only the most derived class's constructor builds a virtual base, and the default argument gives its name.
template <class Class, unsigned Count> struct VirtualMarker<Class, Count, true> {
  DETHROW_INLINE VirtualMarker(const char* builder = __builtin_FUNCTION()) noexcept { reach(builder); }
  DETHROW_INLINE VirtualMarker(const VirtualMarker&, const char* builder = __builtin_FUNCTION()) noexcept {
    reach(builder);
  }
  VirtualMarker& operator=(const VirtualMarker&) = default;
  DETHROW_COMPARES_EQUAL(VirtualMarker)

 private:
  // An empty virtual base lies at the start of the whole object.
  DETHROW_INLINE void reach(const char* builder) {
    if (!names_class(builder, Access::name<Class>())) return;
    mark_progress(reinterpret_cast<Class*>(this), 0);
    static_cast<MarkedEntry*>(DETHROW_CONTEXT()->cleanups)->find_built = &find;
  }
  static void find(VirtualBases& found, void* object) {
    find_in_complete<Class, Class>(found, object, Count, BasesOf<Class>());
  }
};

}  // namespace dethrow

#endif
