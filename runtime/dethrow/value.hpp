// Objects that a prvalue initialises where no expression can name them: by-value arguments, elements and captures.
#ifndef DETHROW_VALUE_HPP
#define DETHROW_VALUE_HPP
#pragma GCC system_header

#include "parts.hpp"
#include "storage.hpp"
#include "temporary.hpp"

namespace dethrow {

// A temporary that is made inside a value's lambda, and must last until the full-expression around it ends.
struct Kept : Entry {
  Kept* earlier;
  void (*destroy)(void*);

  static void run(Entry* entry, Unwinding*) {
    Kept* kept = static_cast<Kept*>(entry);
    if (kept->destroy) kept->destroy(kept->object);
    deallocate(kept);
  }
  static const Action& releases() { return ActionFor<Kept, 0, DETHROW_KIND_TEMPORARY>::value; }
};

struct Keeper {
  Kept* latest = nullptr;

  template <class T> T&& keep(T* temporary) {
    Kept* kept = record_of<Kept>(temporary);
    unlink(*kept);
    cancel_values_in(DETHROW_CONTEXT()->cleanups, temporary, sizeof(T));
    link(*kept, Kept::releases(), temporary);
    kept->destroy = &Destroy<Plain<T>>::at;
    kept->earlier = latest;
    latest = kept;
    return static_cast<T&&>(*temporary);
  }

  ~Keeper() {
    while (Kept* kept = latest) {
      latest = kept->earlier;
      unlink(*kept);
      Kept::run(kept, nullptr);
    }
  }
};

template <class T> struct Converted { T value; };

template <class T> using SlotFor = typename Choose<NeedsCleanup<T>::value, Slot, NoSlot>::type;

// Each of these builds a named result, which the compiler places where the caller wants it: that gives its address.
template <class Make, class T = decltype(some<Make&>()())>
DETHROW_INLINE DETHROW_CONSTEXPR20 T place(Make make, SlotFor<T>&& slot = SlotFor<T>()) {
  Plain<T> result = (Window<T>(pointer_to(result)), make());
  slot.arm(Destroys<T, DETHROW_KIND_VALUE>::value, pointer_to(result));
  return result;
}

struct KeepingSlot {
  Keeper keeper;
  Slot slot;
};

template <class Make, class T = decltype(some<Make&>()(some<Keeper&>()))>
T place_keeping(Make make, KeepingSlot&& room = KeepingSlot()) {
  Plain<T> result = (Window<T>(pointer_to(result)), make(room.keeper));
  room.slot.arm(Destroys<T, DETHROW_KIND_VALUE>::value, pointer_to(result));
  return result;
}

template <class Source, class T = Plain<Source>>
DETHROW_INLINE DETHROW_CONSTEXPR20 T place_copy(Source&& source, SlotFor<T>&& slot = SlotFor<T>()) {
  T result = (Window<T>(pointer_to(result)), static_cast<Source&&>(source));
  slot.arm(Destroys<T, DETHROW_KIND_VALUE>::value, pointer_to(result));
  return result;
}

// The same for a result that someone else will own: only its unfinished state is covered.
template <class Make, class T = decltype(some<Make&>()())> T build(Make make) {
  Plain<T> result = (Window<T>(pointer_to(result)), make());
  return result;
}

template <class T> DETHROW_CONSTEXPR20 T build_default() {
  T result = (Window<T>(pointer_to(result)), T());
  return result;
}

template <class Source, class T = Plain<Source>> DETHROW_CONSTEXPR20 T build_copy(Source&& source) {
  T result = (Window<T>(pointer_to(result)), static_cast<Source&&>(source));
  return result;
}

}  // namespace dethrow

inline void* operator new(dethrow::size_t size, dethrow::Keeper&) {
  void* object;
  dethrow::Kept* kept = dethrow::allocate_with_object<dethrow::Kept>(size, object);
  kept->destroy = nullptr;
  dethrow::link(*kept, dethrow::Kept::releases(), object);
  return object;
}

#endif
