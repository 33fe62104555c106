// Virtual bases are destroyed once, after all else. A constructor cannot tell whether it built them, so each entry
// hands them on if the next belongs to a derived class, and the last destroys them.
#ifndef DETHROW_VIRTUAL_BASES_HPP
#define DETHROW_VIRTUAL_BASES_HPP
#pragma GCC system_header

#include "parts.hpp"

namespace dethrow {

struct VirtualBases;

struct VirtualBase {
  VirtualBase* earlier;
  void* object;
  void (*destroy)(void*);
  const void* vptr;  // As it was when the base was found, if it has virtual bases of its own.
};

// What the markers of a class with virtual bases allocate.
struct MarkedEntry : PartsEntry {
  SavedVptrs* saved;
  void (*find_built)(VirtualBases&, void* object);  // Null unless the object is known to be complete.
};

// Is the next entry that of an object whose bases, this one among them, are being built?
inline bool derived_class_follows(const Entry& entry, const Entry* next) {
  return next && next->action->kind == DETHROW_KIND_PARTS && static_cast<const PartsEntry*>(next)->in_bases &&
         next->action->size != 0 && contains(next->object, next->action->size, entry.object);
}

struct VirtualBases {
  VirtualBase* latest;
  SavedVptrs* saved;

  void add(const VirtualBase& found) {
    for (const VirtualBase* base = latest; base; base = base->earlier)
      if (base->object == found.object && base->destroy == found.destroy) return;
    VirtualBase* base = static_cast<VirtualBase*>(allocate_one_of_many(sizeof(VirtualBase)));
    *base = VirtualBase{latest, found.object, found.destroy, found.vptr};
    latest = base;
  }

  template <class B> void add(void* base) {
    if (base) add({nullptr, base, &destroy_as_base<Stored<B>>, HasVirtualBases<B>::value ? vptr_of(base) : nullptr});
  }

  void take_over(VirtualBase* base) {
    if (!base) return;
    take_over(base->earlier);
    add(*base);
    deallocate(base);
  }

  // In the order of construction. While `built` is short of all bases, the object's own vptr is not yet set.
  template <class T> void collect(void*, unsigned, bool, Types<>) {}
  template <class T, class B, class... Rest> void collect(void* object, unsigned built, bool whole, Types<B, Rest...>) {
    if (built == 0) return;
    if (NeedsCleanup<B>::value && IsReachable<T, B>::value && (whole || !IsVirtual<T, B>::value)) {
      void* base = to_base<T, B>(object);
      if (!whole) restore_vptrs(saved, base);
      collect<B>(base, all_parts, true, BasesOf<B>());
      if (IsVirtual<T, B>::value) add<B>(base);
    }
    collect<T>(object, built - 1, whole, Types<Rest...>());
  }

  void hand_on(const Entry& entry, Unwinding* unwinding) {
    const Entry *next = entry.older, *handlers = nullptr;
    for (; next; next = next->older) {
      if (next->action == &Signal::signals() && next->object == entry.object) handlers = next;
      else if (!in_expression(next)) break;
    }
    if (!derived_class_follows(entry, next)) destroy();
    unwinding->virtual_bases = handlers ? nullptr : latest;
    if (handlers) static_cast<Signal*>(const_cast<Entry*>(handlers))->virtual_bases = latest;
  }

  void destroy() {
    while (VirtualBase* base = latest) {
      latest = base->earlier;
      if (base->vptr) __builtin_memcpy(base->object, &base->vptr, sizeof base->vptr);
      base->destroy(base->object);
      deallocate(base);
    }
  }
};

// They must be found before any other base is destroyed, since its destructor may reset a vptr that leads to them.
template <class T, bool = HasVirtualBases<T>::value> struct FoundBases : VirtualBases {
  explicit FoundBases(const PartsEntry& entry) : VirtualBases{nullptr, nullptr} {
    if (entry.marked) {
      const MarkedEntry& marked = static_cast<const MarkedEntry&>(entry);
      saved = marked.saved;
      if (marked.find_built) marked.find_built(*this, entry.object);
    }
    collect<T>(entry.object, entry.built, !entry.in_bases, BasesOf<T>());
  }
  ~FoundBases() { discard(saved); }

  template <bool HasMembers> void unwind_others(const PartsEntry& entry, const void* unfinished) {
    unwind_parts<T, HasMembers>(entry.object, Parts{entry.in_bases ? 0 : entry.built, unfinished, false});
    if (entry.in_bases) destroy_built(entry.object, entry.built, BasesOf<T>());
  }

  void destroy_built(void*, unsigned, Types<>) {}
  template <class B, class... Rest> void destroy_built(void* object, unsigned built, Types<B, Rest...>) {
    if (built == 0) return;
    destroy_built(object, built - 1, Types<Rest...>());
    if (!NeedsCleanup<B>::value || !IsReachable<T, B>::value || IsVirtual<T, B>::value) return;
    restore_vptrs(saved, to_base<T, B>(object));
    destroy_as_base<Stored<B>>(to_base<T, B>(object));
  }

  void unwind(const Entry& entry, Unwinding* unwinding) {
    take_over(static_cast<VirtualBase*>(unwinding->virtual_bases));
    hand_on(entry, unwinding);
  }
};

template <class T> struct FoundBases<T, false> {
  explicit FoundBases(const PartsEntry&) {}
  template <bool HasMembers> void unwind_others(const PartsEntry& entry, const void* unfinished) {
    unwind_parts<T, HasMembers>(entry.object, Parts{entry.built, unfinished, false});
  }
  void unwind(const Entry&, Unwinding*) {}
};

}  // namespace dethrow

#endif
