// A destructor starts by giving the object its own class's vptrs. When a class with virtual bases is destroyed step by
// step, no compiler does that, so its constructors remember them. They depend only on where its bases lie.
#ifndef DETHROW_BASE_VPTRS_HPP
#define DETHROW_BASE_VPTRS_HPP
#pragma GCC system_header

#include "../types/access.hpp"
#include "../core/borrowed_blocks.hpp"

namespace dethrow {

inline const void* vptr_of(const volatile void* object) {
  const void* vptr;
  __builtin_memcpy(&vptr, erase(object), sizeof vptr);
  return vptr;
}

struct Vptr {
  __PTRDIFF_TYPE__ offset;
  const void* value;
};

template <class T> struct HasVptr : Bool<__is_polymorphic(T) || HasVirtualBases<T>::value> {};

// The vptrs of a T and of its bases. One that they share comes more than once.
template <class T, class = BasesOf<T>> struct VptrsIn;
template <class T> struct VptrsIn<T, Types<>> {
  static constexpr size_t count = 1;
  static void read(char* whole, void* part, Vptr* found) {
    *found = Vptr{0, nullptr};
    if (!HasVptr<T>::value || !part) return;
    *found = Vptr{static_cast<char*>(part) - whole, vptr_of(part)};
  }
};
template <class T, class B, class... Rest> struct VptrsIn<T, Types<B, Rest...>> {
  typedef VptrsIn<T, Types<Rest...>> Others;
  static constexpr size_t count = VptrsIn<B>::count + Others::count;
  static void read(char* whole, void* part, Vptr* found) {
    VptrsIn<B>::read(whole, part ? to_base<T, B>(part) : nullptr, found);
    Others::read(whole, part, found + VptrsIn<B>::count);
  }
};

template <class T> struct Vptrs {
  Vptr each[VptrsIn<T>::count];
  Vptrs* next;
  static Vptrs* remembered;

  static Vptrs of(void* object) {
    Vptrs found;
    VptrsIn<T>::read(static_cast<char*>(object), object, found.each);
    found.next = nullptr;
    return found;
  }

  void give_to(void* object) const {
    for (const Vptr& vptr : each)
      if (vptr.value) __builtin_memcpy(static_cast<char*>(object) + vptr.offset, &vptr.value, sizeof vptr.value);
    __asm__ volatile("" : : "r"(object) : "memory");
  }

  const Vptrs* remembered_alike() const {
    for (const Vptrs* other = __atomic_load_n(&remembered, __ATOMIC_ACQUIRE); other; other = other->next) {
      size_t same = 0;
      while (same < VptrsIn<T>::count && other->each[same].offset == each[same].offset) ++same;
      if (same == VptrsIn<T>::count) return other;
    }
    return nullptr;
  }

  void remember() const {
    if (remembered_alike()) return;
    Vptrs* added = static_cast<Vptrs*>(allocate_for_good(sizeof(Vptrs)));
    *added = *this;
#if DETHROW_HOSTED
    while (!__atomic_compare_exchange_n(&remembered, &added->next, added, true, __ATOMIC_RELEASE, __ATOMIC_RELAXED)) {}
#else
    added->next = remembered;
    remembered = added;
#endif
  }
};

template <class T> Vptrs<T>* Vptrs<T>::remembered;

// A base shares its vptr with a virtual base that has no data, so a later base's constructor can overwrite it.
// This keeps a finished base's vptrs until the whole object has set its own.
struct SavedVptrs {
  SavedVptrs* earlier;
  void* base;
  void (*restore)(const SavedVptrs&);
};

template <class T> struct SavedVptrsOf : SavedVptrs {
  Vptrs<T> vptrs;

  static void save(SavedVptrs*& latest, void* base) {
    SavedVptrsOf* saved = static_cast<SavedVptrsOf*>(allocate_one_of_many(sizeof(SavedVptrsOf)));
    static_cast<SavedVptrs&>(*saved) = SavedVptrs{latest, base, &give_back};
    saved->vptrs = Vptrs<T>::of(base);
    latest = saved;
  }
  static void give_back(const SavedVptrs& saved) { static_cast<const SavedVptrsOf&>(saved).vptrs.give_to(saved.base); }
};

inline void restore_vptrs(const SavedVptrs* saved, const void* base) {
  for (; saved; saved = saved->earlier)
    if (saved->base == base) saved->restore(*saved);
}

inline void discard(SavedVptrs* saved) {
  if (!saved) return;
  discard(saved->earlier);
  deallocate(saved);
}

}  // namespace dethrow

#endif
