// What only the retired macros use.
#ifndef DETHROW_UNNAMED_RETIRED_HPP
#define DETHROW_UNNAMED_RETIRED_HPP
#pragma GCC system_header

#include "value.hpp"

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
    Kept* kept = dethrow::record_of<Kept>(temporary);
    unlink(*kept);
    dethrow::cancel_values_in(DETHROW_CONTEXT()->cleanups, temporary, sizeof(T));
    dethrow::link(*kept, Kept::releases(), temporary);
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

struct KeepingSlot {
  Keeper keeper;
  Slot slot;
};

template <class Make, class T = decltype(some<Make&>()(some<Keeper&>()))>
T place_keeping(Make make, KeepingSlot&& room = KeepingSlot()) {
  const Placing<T> placing{};
  Plain<T> result = (Window<T>(dethrow::pointer_to(result)), make(room.keeper));
  placing.finish(room.slot, result);
  return result;
}

template <class T> DETHROW_CONSTEXPR20 T build_default() {
  T result = (Window<T>(dethrow::pointer_to(result)), T());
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
