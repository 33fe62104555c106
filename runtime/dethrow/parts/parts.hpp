// The finished bases, members and elements of an object that a throw leaves unfinished.
#ifndef DETHROW_PARTS_HPP
#define DETHROW_PARTS_HPP
#pragma GCC system_header

#include "base_vptrs.hpp"
#include "../core/cleanup.hpp"
#include "../core/storage.hpp"

namespace dethrow {

// A member or parameter with the type it was declared with: a reference owns nothing.
template <class T> struct Owned { const volatile void* address; };
template <class T> using Stored = typename Choose<NeedsCleanup<T>::value, Plain<T>, char>::type;

template <class T, class U> DETHROW_INLINE constexpr Owned<T> own(U& object, Yes) noexcept {
  return {dethrow::pointer_to(object)};
}
template <class T, class U> DETHROW_INLINE constexpr Owned<T> own(const U&, No) noexcept { return {nullptr}; }

template <class... T> DETHROW_INLINE void store_addresses(void** next, Owned<T>... members) {
  const bool stored[] = {(*next++ = dethrow::erase(members.address), true)...};
  (void)stored;
}

// Arrays and aggregates run no code between their parts. The part whose constructor threw tells its address,
// and those before it are whole.
template <class T, bool = NeedsCleanup<T>::value> struct Partial : No {
  static void destroy_before(void*, const void*) {}
};

// One pass over the parts of a class, last first.
struct Parts {
  unsigned built;          // This many are whole, counting bases first.
  const void* unfinished;  // An address inside the one that is not, or null.
  bool by_address;         // The count is unknown until that one is met.

  // An empty base shares its address with another part, so no address can lead to it.
  template <class T, bool IsBase> void visit(unsigned index, void* address, void (*destroy)(void*)) {
    if (index < built) {
      destroy(address);
    } else if ((Partial<T>::value || by_address) &&
               !__is_empty(Identity<typename Choose<IsBase && __is_class(T), T, Parts>::type>) &&
               contains(address, sizeof(T), unfinished)) {
      Partial<T>::destroy_before(address, unfinished);
      unfinished = nullptr;
      if (by_address) built = index;
    }
  }
};

template <class Pass> void visit_members(Pass&, unsigned, void**, Types<>) {}
template <class Pass, class T, class... Rest>
void visit_members(Pass& parts, unsigned index, void** addresses, Types<T, Rest...>) {
  visit_members(parts, index + 1, addresses + 1, Types<Rest...>());
  if (NeedsCleanup<T>::value) parts.template visit<Stored<T>, false>(index, *addresses, &Destroy<Stored<T>>::at);
}

constexpr unsigned all_parts = ~0u;

template <class... T> constexpr unsigned count(Types<T...>) { return sizeof...(T); }
template <class Self> struct BaseCount;
template <class T> struct BaseCount<T*> { static constexpr unsigned value = dethrow::count(BasesOf<Plain<T>>()); };

template <class T> void destroy_as_base(void* object);

template <class T, class Pass> void unwind_bases(T&, Pass&, unsigned, Types<>) {}
template <class T, class Pass, class B, class... Rest>
void unwind_bases(T& object, Pass& parts, unsigned index, Types<B, Rest...>) {
  unwind_bases(object, parts, index + 1, Types<Rest...>());
  if (NeedsCleanup<B>::value && IsReachable<T, B>::value && !IsVirtual<T, B>::value)
    parts.template visit<Stored<B>, true>(index, dethrow::to_base<T, B>(dethrow::pointer_to(object)),
                                          &destroy_as_base<Stored<B>>);
}

template <class T, class Pass> void unwind_members(T& object, Pass& parts, Yes) {
  typedef typename MembersOf<T>::All All;
  void* addresses[dethrow::count(All())];
  Access::find_members(object, addresses);
  visit_members(parts, BaseCount<T*>::value, addresses, All());
}
template <class T, class Pass> void unwind_members(T&, Pass&, No) {}

// All but the virtual bases.
template <class T, bool HasMembers = MembersOf<T>::declared, class Pass>
void unwind_parts(void* address, Pass parts) {
  T& object = *static_cast<T*>(address);
  unwind_members(object, parts, Bool<HasMembers>());
  unwind_bases(object, parts, 0, BasesOf<T>());
}

// C++ cannot call a destructor that leaves out the virtual bases, so its steps are taken one by one.
template <class T> void destroy_as_base(void* object, Yes) {
  const Vptrs<T> derived = Vptrs<T>::of(object);
  if (const Vptrs<T>* own = derived.remembered_alike()) own->give_to(object);
  Access::finish(*static_cast<T*>(object), Rank<1>());
  unwind_parts<T>(object, Parts{all_parts, nullptr, false});
  // Another base may share one, and need it to find its own virtual bases.
  derived.give_to(object);
}
template <class T> void destroy_as_base(void* object, No) { Destroy<T>::at(object); }
template <class T> void destroy_as_base(void* object) { destroy_as_base<T>(object, Bool<HasVirtualBases<T>::value>()); }

template <class T> struct Partial<T, true> : Bool<MembersOf<Plain<T>>::aggregate> {
  // Any other class sees to its own parts, whose destructors may not even compile here.
  typedef typename Choose<MembersOf<Plain<T>>::aggregate, Plain<T>, No>::type Aggregate;
  static void destroy_before(void* object, const void* unfinished) {
    unwind_parts<Aggregate>(object, Parts{0, unfinished, true});
  }
};

template <class T, bool = Partial<T>::value> void destroy_elements_before(void* array, const void* unfinished) {
  T* const first = static_cast<T*>(array);
  T* element = first + (static_cast<const char*>(unfinished) - static_cast<char*>(array)) / sizeof(T);
  if (Partial<T>::value) Partial<T>::destroy_before(element, unfinished);
  while (element != first) Destroy<T>::at(--element);
}

template <class T, size_t N> struct Partial<T[N], true> : Yes {
  static void destroy_before(void* array, const void* unfinished) {
    destroy_elements_before<Plain<T>>(array, unfinished);
  }
};

DETHROW_INLINE const Entry* builder_of(const Entry& entry) {
  const Entry* builder = entry.older;
  while (in_expression(builder) && builder->action->kind != DETHROW_KIND_VALUE) builder = builder->older;
  return builder;
}

// Tell whoever is building this object that it will not be finished.
inline void report_unfinished(const Entry& entry, Unwinding* unwinding) {
  unwinding->unfinished = entry.object;
  unwinding->waiting = builder_of(entry);
}

// The entry of a new-expression. It holds the size only of an array or aggregate.
struct SizedEntry : Entry {
  size_t size;
};

inline size_t extent_of(const Entry& entry) {
  if (entry.action->kind == DETHROW_KIND_ALLOCATION && entry.action->size == 0)
    return static_cast<const SizedEntry&>(entry).size;
  return entry.action->extent == unbounded ? ~size_t() / 2 : entry.action->extent;
}

// For a constructor whose handlers throw anew, after its other entries have run.
struct Signal : Entry {
  void* virtual_bases = nullptr;  // Left for a derived class's entry, which runs only after the handlers.

  DETHROW_INLINE explicit Signal(const volatile void* target) { link(*this, signals(), target); }
  ~Signal() { unlink(*this); }
  static const Action& signals() { return ActionFor<Signal, 0, DETHROW_KIND_OWNER>::value; }
  DETHROW_SMALL static void run(Entry* entry, Unwinding* unwinding) {
    report_unfinished(*entry, unwinding);
    if (entry->action == &signals()) unwinding->virtual_bases = static_cast<Signal*>(entry)->virtual_bases;
  }
};

// For the arguments that a constructor passes to the one that it delegates to.
struct Delegating : Entry {
  DETHROW_INLINE explicit Delegating(const volatile void* target) noexcept {
    link(*this, ActionFor<Delegating, 0, DETHROW_KIND_TEMPORARY>::value, target);
  }
  ~Delegating() { unlink(*this); }
  static void run(Entry* entry, Unwinding* unwinding) { report_unfinished(*entry, unwinding); }
};

// The address that was reported to this entry, if it lies in these bytes.
inline const void* unfinished_in(const Entry& entry, size_t size, const Unwinding* unwinding) {
  return unwinding->waiting == &entry && contains(entry.object, size, unwinding->unfinished) ? unwinding->unfinished
                                                                                             : nullptr;
}

// Covers an array or aggregate from the site that builds it.
template <class T, bool = Partial<Plain<T>>::value> struct Window {
  DETHROW_INLINE constexpr explicit Window(const volatile void*) noexcept {}
};

template <class T> struct Window<T, true> : Entry {
  DETHROW_INLINE DETHROW_CONSTEXPR20 explicit Window(const volatile void* target) noexcept {
    if (!DETHROW_CONSTANT_EVALUATED) dethrow::link(*this, ActionFor<Window, 0, DETHROW_KIND_OWNER>::value, target);
  }
  DETHROW_CONSTEXPR20 ~Window() {
    if (!DETHROW_CONSTANT_EVALUATED) unlink(*this);
  }
  DETHROW_SMALL static void run(Entry* entry, Unwinding* unwinding) {
    if (const void* unfinished = unfinished_in(*entry, sizeof(T), unwinding))
      Partial<Plain<T>>::destroy_before(entry->object, unfinished);
    report_unfinished(*entry, unwinding);
  }
};

// A variable whose declaration has no initializer to open a window in. The same entry then guards it.
template <class T> struct Windowed {
  struct Opener : Entry {
    DETHROW_INLINE explicit Opener(const volatile void* target) {
      dethrow::link(*this, ActionFor<Window<T, true>, 0, DETHROW_KIND_OWNER>::value, target);
    }
    void close() { action = &Destroys<T, DETHROW_KIND_OWNER>::value; }
  } opener;
  T value;
  explicit Windowed(No) : opener(dethrow::pointer_to(value)) { opener.close(); }
  explicit Windowed(Yes) : opener(dethrow::pointer_to(value)), value{} { opener.close(); }
  ~Windowed() { unlink(opener); }
};

struct PartsEntry : Entry {
  unsigned built;
  bool marked;  // It is in runtime storage, for the class's markers.
  bool in_bases;
};

inline bool in_initializer(const Entry* entry, const void* object) {
  return in_expression(entry) || (entry && entry->action->kind == DETHROW_KIND_PARTS && entry->object == object);
}

// A constructor's parameters outlive its parts, although a marker's entry is older than their guard.
inline void unwind_marked_parts(const void* object, Unwinding* unwinding) {
  Entry* entry = DETHROW_CONTEXT()->cleanups;
  if (!entry || entry->action->kind != DETHROW_KIND_PARTS || entry->object != object) return;
  const PartsEntry& parts = *static_cast<PartsEntry*>(entry);
  if (!parts.marked && parts.built != all_parts) return;  // The initializer of a larger object at the same address.
  pop(*entry);
  entry->action->run(entry, unwinding);
}

}  // namespace dethrow

#endif
