// Virtual bases are destroyed once, after all else. A constructor cannot tell whether it built them, so each entry
// hands them on if the next belongs to a derived class, and the last destroys them.
#ifndef DETHROW_VIRTUAL_BASES_HPP
#define DETHROW_VIRTUAL_BASES_HPP
#pragma GCC system_header

#include "parts.hpp"

namespace dethrow {

struct VirtualBase {
  VirtualBase* earlier;
  void* object;
  void (*destroy)(void*);
};

struct VirtualBases {
  VirtualBase* latest;

  void add(void* object, void (*destroy)(void*)) {
    for (const VirtualBase* base = latest; base; base = base->earlier)
      if (base->object == object && base->destroy == destroy) return;
    VirtualBase* base = static_cast<VirtualBase*>(allocate(sizeof(VirtualBase)));
    *base = VirtualBase{latest, object, destroy};
    latest = base;
  }

  void take_over(VirtualBase* base) {
    if (!base) return;
    take_over(base->earlier);
    add(base->object, base->destroy);
    deallocate(base);
  }

  // In the order of construction. While `built` is short of all bases, the object's own vptr is not yet set.
  template <class T> void collect(void*, unsigned, bool, Types<>) {}
  template <class T, class B, class... Rest> void collect(void* object, unsigned built, bool whole, Types<B, Rest...>) {
    if (built == 0) return;
    if (IsReachable<T, B>::value && (whole || !IsVirtual<T, B>::value)) {
      void* base = to_base<T, B>(object);
      collect<B>(base, all_parts, true, BasesOf<B>());
      if (IsVirtual<T, B>::value && NeedsCleanup<B>::value) add(base, &destroy_as_base<Stored<B>>);
    }
    collect<T>(object, built - 1, whole, Types<Rest...>());
  }

  void destroy() {
    while (VirtualBase* base = latest) {
      latest = base->earlier;
      base->destroy(base->object);
      deallocate(base);
    }
  }
};

// Is the next entry that of an object whose bases, this one among them, are being built?
inline bool derived_class_follows(const Entry& entry, const Unwinding* unwinding) {
  const Entry* next = unwinding->waiting;
  return next && next->action->kind == DETHROW_KIND_PARTS && static_cast<const PartsEntry*>(next)->in_bases &&
         next->action->size != 0 && contains(next->object, next->action->size, entry.object);
}

template <class T> void unwind_virtual_bases(const PartsEntry& entry, Unwinding* unwinding, Yes) {
  VirtualBases bases = {nullptr};
  bases.collect<T>(entry.object, entry.built, !entry.in_bases, BasesOf<T>());
  bases.take_over(static_cast<VirtualBase*>(unwinding->virtual_bases));
  if (!derived_class_follows(entry, unwinding)) bases.destroy();
  unwinding->virtual_bases = bases.latest;
}

template <class T> void unwind_virtual_bases(const PartsEntry&, Unwinding*, No) {}

}  // namespace dethrow

#endif
