// The entries of a running constructor: in an initializer, or in the body.
#ifndef DETHROW_CONSTRUCTION_HPP
#define DETHROW_CONSTRUCTION_HPP
#pragma GCC system_header

#include "defaults.hpp"
#include "parts.hpp"
#include "../unnamed/temporary.hpp"
#include "virtual_bases.hpp"

namespace dethrow {

// Units that are translated apart may differ on whether the class lists its members, and must not share this.
template <class T, bool HasMembers> struct Unfinished {
  DETHROW_SMALL static void run(Entry* entry, Unwinding* unwinding) {
    PartsEntry& self = *static_cast<PartsEntry*>(entry);
    if (Entry* twin = self.built == all_parts ? nullptr : older_twin(self)) {
      if (unwinding->waiting == entry && !has_elements_above(self, twin)) unwinding->waiting = twin;
      return;
    }
    FoundBases<T> virtual_bases(self);
    virtual_bases.template unwind_others<HasMembers>(self, unfinished_in(self, sizeof(T), unwinding));
    report_unfinished(self, unwinding);
    virtual_bases.unwind(self, unwinding);
    if (self.marked) deallocate(entry);
  }

  // Each argument of an initializer has an entry, since any may be evaluated first; and markers may have one too.
  static Entry* older_twin(const PartsEntry& self) {
    for (Entry* other = self.older; in_initializer(other, self.object); other = other->older) {
      if (other->action != self.action) continue;
      PartsEntry* twin = static_cast<PartsEntry*>(other);
      twin->built = self.built;
      twin->in_bases = self.in_bases;
      return twin;
    }
    return nullptr;
  }

  // Those of an aggregate in parentheses have entries of their own, and need no window.
  static bool has_elements_above(const PartsEntry& self, const Entry* twin) {
    for (const Entry* other = self.older; other != twin; other = other->older)
      if (is_value_in(*other, self.object, sizeof(T))) return true;
    return false;
  }

  // Only a class with virtual bases states its size, which is how its bases know that it will see to theirs.
  typedef ActionFor<Unfinished, HasVirtualBases<T>::value ? sizeof(T) : 0, DETHROW_KIND_PARTS> Does;

  DETHROW_INLINE static void start(PartsEntry& entry, const volatile void* object, unsigned built, bool marked) {
    dethrow::link(entry, Does::value, object);
    entry.built = built;
    entry.marked = marked;
    entry.in_bases = built < BaseCount<T*>::value;
  }
};

template <class T, bool = NeedsCleanup<T>::value, bool = MembersOf<T>::aggregate> struct InInitializer {
  DETHROW_INLINE InInitializer(T*, unsigned) noexcept {}
};

template <class T> struct InInitializer<T, true, true> : PartsEntry {
  DETHROW_INLINE InInitializer(T* object, unsigned count) noexcept {
    dethrow::link(*this, ActionFor<InDefault<T>, 0, DETHROW_KIND_VALUE>::value, object);
    built = count;
  }
  DETHROW_INLINE ~InInitializer() { unlink(*this); }
};

template <class T> struct InInitializer<T, true, false> : PartsEntry {
  DETHROW_INLINE InInitializer(T* object, unsigned built) noexcept {
    Unfinished<T>::start(*this, object, built, false);
  }
  DETHROW_INLINE ~InInitializer() { unlink(*this); }
};

// Once the constructor that it delegates to has returned, the object is whole.
template <class T> struct Delegated {
  DETHROW_SMALL static void run(Entry* entry, Unwinding* unwinding) {
    FoundBases<T> virtual_bases(*static_cast<PartsEntry*>(entry));
    destroy_as_base<T>(entry->object);
    report_unfinished(*entry, unwinding);
    virtual_bases.unwind(*entry, unwinding);
  }
};

// An entry for a value outlives its object, so a destructor that throws must say that the object is gone.
template <class Task> struct Gone {
  DETHROW_SMALL static void run(Entry* entry, Unwinding* unwinding) {
    for (Entry* other = entry->older; in_expression(other); other = other->older)
      if (contains(other->object, other->action->size, entry->object)) cancel(*other);
    Task::run(entry, unwinding);
    if (unwinding->waiting && unwinding->waiting->action->kind != DETHROW_KIND_REMAINS) unwinding->waiting = nullptr;
  }
};
template <class T> using Dying = Gone<Unfinished<T>>;

// For a destructor whose handlers throw anew, after its parts have been destroyed.
typedef Gone<Signal> Handled;

// In the body every part is whole and the entry has no twin, so most classes link far less than Unfinished.
template <class T, bool HasMembers = MembersOf<T>::declared> struct InBody {
  DETHROW_SMALL static void run(Entry* entry, Unwinding* unwinding) {
    unwind_parts<T>(entry->object, Parts{all_parts, nullptr, false});
    report_unfinished(*entry, unwinding);
  }
};
template <class T, bool HasMembers> struct ExtentOf<InBody<T, HasMembers>> : ExtentOf<Unfinished<T>> {};

// Specialised for the classes whose objects register themselves.
template <class T, class = void> struct BodyOf {
  typedef ActionFor<InBody<T>, 0, DETHROW_KIND_PARTS> Simple;
  DETHROW_INLINE static constexpr const Action& start(T*) noexcept {
    return Choose<HasVirtualBases<T>::value, typename Unfinished<T>::Does, Simple>::type::value;
  }
};

// A literal type, so that a constexpr constructor can hold one. Each role yields the entry if it has linked it, for a
// pointer with a cleanup attribute; unlike the entry, that pointer does not escape, so its test costs nothing.
union Body {
  bool unused;  // A constexpr constructor must initialise something.
  PartsEntry entry;

  // Given a constant, GCC would clear the whole union, and on firmware link memset for that.
  DETHROW_INLINE constexpr Body() noexcept : unused(DETHROW_CONSTANT_EVALUATED) {}

  template <class T> DETHROW_INLINE DETHROW_CONSTEXPR14 Entry* enter(T* self, const Action& what) noexcept {
    if (!NeedsCleanup<T>::value || DETHROW_CONSTANT_EVALUATED) return nullptr;
    dethrow::link(entry, what, self);
    entry.built = all_parts;
    entry.marked = entry.in_bases = false;
    return &entry;
  }
  template <class T> DETHROW_INLINE DETHROW_CONSTEXPR14 Entry* constructs(T* self) noexcept {
    return enter(self, BodyOf<T>::start(self));
  }
  template <class T> DETHROW_INLINE DETHROW_CONSTEXPR14 Entry* delegated(T* self) noexcept {
    return enter(self, ActionFor<Delegated<T>, 0, DETHROW_KIND_OWNER>::value);
  }
  template <class T> DETHROW_INLINE DETHROW_CONSTEXPR14 Entry* destroys(T* self) noexcept {
    return enter(self, ActionFor<Dying<T>, 0, DETHROW_KIND_OWNER>::value);
  }
  template <class T> DETHROW_INLINE DETHROW_CONSTEXPR14 Entry* handles(T* self) noexcept {
    return enter(self, ActionFor<Handled, 0, DETHROW_KIND_OWNER>::value);
  }
};

DETHROW_INLINE DETHROW_CONSTEXPR14 void leave_body(Entry** linked) noexcept {
  if (*linked) pop(**linked);
}

}  // namespace dethrow

#endif
