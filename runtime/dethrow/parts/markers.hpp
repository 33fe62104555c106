// Empty members and bases that run code between the parts of a class, whichever of its constructors is running.
#ifndef DETHROW_MARKERS_HPP
#define DETHROW_MARKERS_HPP
#pragma GCC system_header

#include "../core/positions.hpp"
#include "construction.hpp"
#include "../types/dynamic_type.hpp"

namespace dethrow {

template <class T> DETHROW_INLINE PartsEntry* marked_entry(const T* object) {
  Entry* top = DETHROW_CONTEXT()->cleanups;
  const bool found = top && top->action == &Unfinished<T>::Does::value && top->object == object;
  return found ? static_cast<PartsEntry*>(top) : nullptr;
}

template <class T> PartsEntry* allocate_entry() {
  if (!HasVirtualBases<T>::value) return static_cast<PartsEntry*>(allocate_one_of_many(sizeof(PartsEntry)));
  MarkedEntry* entry = static_cast<MarkedEntry*>(allocate_one_of_many(sizeof(MarkedEntry)));
  entry->saved = nullptr;
  entry->find_built = nullptr;
  return entry;
}

// It takes no pointer to const, which GCC would expect to lead to something initialised.
template <class T> DETHROW_HIDDEN PartsEntry& start_marked(T* object, unsigned built) {
  PartsEntry* entry = marked_entry(object);
  if (entry) pop(*entry);
  else entry = allocate_entry<T>();
  Unfinished<T>::start(*entry, object, built, true);
  return *entry;
}

// Every caller is inlined into the constructor, whose frame the entry belongs to.
template <class T> DETHROW_INLINE void mark_progress(T* object, unsigned built) { place_here(start_marked(object, built)); }

template <class T> DETHROW_INLINE void mark_end(const T* object) {
  if (PartsEntry* entry = marked_entry(object)) {
    pop(*entry);
    if (HasVirtualBases<T>::value) discard(static_cast<MarkedEntry*>(entry)->saved);
    deallocate(entry);
  }
}

template <class T, class Source> auto throws_from(Rank<1>) -> Bool<!noexcept(T(some<Source>()))>;
template <class T, class Source> Yes throws_from(Rank<0>);

// What a marker does when construction reaches it.
struct Progress {
  static constexpr bool in_every_constructor = true, in_destructor = false;
  template <class T> DETHROW_INLINE static void reach(T* object, unsigned built) { mark_progress(object, built); }
};

struct CopyProgress : Progress {
  static constexpr bool in_every_constructor = false;
};

struct Completion : Progress {
  template <class T> DETHROW_INLINE static void reach(T* object, unsigned) { dethrow::mark_end(object); }
};

struct Registering : Progress {
  template <class T> DETHROW_INLINE static void reach(T* object, unsigned) { register_vptr(object); }
};

struct Remembering : Progress {
  template <class T> static void reach(T* object, unsigned) {
    if (HasVirtualBases<T>::value) Vptrs<T>::of(object).remember();
  }
};

// These two stand around a member whose destructor may throw, and act when they are destroyed.
struct Destroying {
  static constexpr bool in_destructor = true;
  template <class T> DETHROW_INLINE static void reach(T* object, unsigned built) {
    PartsEntry* entry = allocate_entry<T>();
    place_here(*entry);
    Unfinished<T>::start(*entry, object, built, true);
    entry->action = &ActionFor<Dying<T>, 0, DETHROW_KIND_OWNER>::value;
  }
};

struct Destroyed : Destroying {
  static void reach(const void*, unsigned) {
    Entry* entry = DETHROW_CONTEXT()->cleanups;
    pop(*entry);
    deallocate(entry);
  }
};

// Place names one of those, and knows where in its class the marker is.
template <class Place, bool Active, bool = Place::dethrow_Task::in_destructor> struct Marker {
  DETHROW_COMPARES_EQUAL(Marker)
};

template <class Place> struct Marker<Place, true, true> {
  Marker() = default;
  Marker(const Marker&) = default;
  Marker& operator=(const Marker&) = default;
  DETHROW_INLINE ~Marker() { Place::dethrow_Task::reach(Place::dethrow_owner(this), Place::dethrow_built()); }
  DETHROW_COMPARES_EQUAL(Marker)
};

template <class Place> struct Marker<Place, true, false> {
  DETHROW_INLINE constexpr Marker() noexcept
      : Marker(DETHROW_CONSTANT_EVALUATED || reach(Place::dethrow_Task::in_every_constructor), 0) {}
  DETHROW_INLINE constexpr Marker(const Marker&) noexcept : Marker(DETHROW_CONSTANT_EVALUATED || reach(true), 0) {}
  DETHROW_INLINE constexpr Marker(Marker&&) noexcept : Marker(DETHROW_CONSTANT_EVALUATED || reach_by_move(), 0) {}
  Marker& operator=(const Marker&) = default;
  DETHROW_COMPARES_EQUAL(Marker)

 private:
  DETHROW_INLINE constexpr Marker(bool, int) noexcept {}

  DETHROW_INLINE bool reach(bool wanted) const noexcept {
    if (wanted) Place::dethrow_Task::reach(Place::dethrow_owner(dethrow::erase(this)), Place::dethrow_built());
    return true;
  }
  DETHROW_INLINE bool reach_by_move() const noexcept {
    typedef typename Place::dethrow_Owner Owner;
    return reach(Place::dethrow_Task::in_every_constructor || decltype(throws_from<Owner, Owner>(Rank<1>()))::value);
  }
};

template <class Class, unsigned Built> struct AfterBases : Progress {
  typedef AfterBases dethrow_Task;
  typedef Class dethrow_Owner;
  static unsigned dethrow_built() { return Built; }
  template <class T> DETHROW_INLINE static void reach(T* object, unsigned count) {
    mark_progress(object, count);
    save_vptrs(object, count, BasesOf<T>());
  }
  template <class T> static void save_vptrs(T*, unsigned, Types<>) {}
  template <class T, class B, class... Rest> static void save_vptrs(T* object, unsigned count, Types<B, Rest...>) {
    if (count > 1) save_vptrs(object, count - 1, Types<Rest...>());
    else if (count == 1 && HasVirtualBases<B>::value && IsReachable<T, B>::value && !IsVirtual<T, B>::value)
      SavedVptrsOf<B>::save(static_cast<MarkedEntry*>(DETHROW_CONTEXT()->cleanups)->saved,
                             dethrow::to_base<T, B>(object));
  }
  DETHROW_INLINE static Class* dethrow_owner(void* marker) {
    return (Class*)static_cast<Marker<AfterBases, true>*>(marker);
  }
};

// One of the two that stand around a base whose destructor may throw.
template <class Class, unsigned Built, class Task> struct AroundBase {
  typedef Task dethrow_Task;
  static unsigned dethrow_built() { return Built; }
  DETHROW_INLINE static Class* dethrow_owner(void* marker) {
    return (Class*)static_cast<Marker<AroundBase, true>*>(marker);
  }
};

template <class... T> struct AnyNeedsCleanup : Any<NeedsCleanup<T>::value...> {};

// An empty member takes away a class's unique representation, and one of no size does not. Next to integers it cannot
// change how the class is passed either.
template <class Place> struct SizelessMarker {
  char nothing[0];
  DETHROW_COMPARES_EQUAL(SizelessMarker)
};

template <class Test> struct AreIntegers : No {};
#if __cplusplus >= 201703L
template <class T> struct AreIntegers<NeedsCleanup<T>> : Bool<__has_unique_object_representations(T)> {};
template <class... T>
struct AreIntegers<AnyNeedsCleanup<T...>> : Bool<(__has_unique_object_representations(T) && ...)> {};
#endif

// Test says whether the marker has anything to do. Dense is Yes if the class has the marker of that kind.
template <class Place, class Test, class Dense>
using MemberMarker = typename Choose<Choose<Dense::value && !Test::value, AreIntegers<Test>, No>::type::value,
                                     SizelessMarker<Place>, Marker<Place, Test::value>>::type;

}  // namespace dethrow

dethrow::No dethrow_density(...);

#endif
