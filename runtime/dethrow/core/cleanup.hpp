// The cleanup stack, and the guards and barriers that are statements.
#ifndef DETHROW_CLEANUP_HPP
#define DETHROW_CLEANUP_HPP
#pragma GCC system_header

#include "../types/access.hpp"
#include "../context.h"

namespace dethrow {

typedef dethrow_action Action;
typedef dethrow_context Context;
typedef dethrow_entry Entry;
typedef dethrow_unwinding Unwinding;

DETHROW_INLINE void push(Entry& entry, const Action& action, const volatile void* object) {
  Context* context = DETHROW_CONTEXT();
  entry.older = context->cleanups;
  entry.action = &action;
  entry.object = erase(object);
#pragma GCC diagnostic push
#if !defined(__clang__) && __GNUC__ >= 12
#pragma GCC diagnostic ignored "-Wdangling-pointer"
#endif
  context->cleanups = &entry;
#pragma GCC diagnostic pop
}

// It takes no pointer to const, which GCC would expect to lead to something initialised.
DETHROW_MODULE_DATA DETHROW_INLINE_IF_HOT void push_or_call(Entry& entry, const Action& action, void* object) {
  DETHROW_SEEM_LARGER();
  push(entry, action, object);
}

// For an entry that the calling function owns.
DETHROW_INLINE void link(Entry& entry, const Action& action, const volatile void* object) {
  DETHROW_MEET_UNWINDER();
  push_or_call(entry, action, erase(object));
}

// For an entry that is known to be the newest: scopes nest.
DETHROW_INLINE void pop(Entry& entry) { DETHROW_CONTEXT()->cleanups = entry.older; }

DETHROW_INLINE void take_out(Entry& entry) {
  Entry** newer = &DETHROW_CONTEXT()->cleanups;
  while (*newer != &entry) newer = &(*newer)->older;
  *newer = entry.older;
}

DETHROW_MODULE_DATA DETHROW_COLD_FOR_SPEED inline void unlink_buried(Entry& entry) { take_out(entry); }

// The entries of one full-expression do not always end in order.
DETHROW_MODULE_DATA DETHROW_INLINE_IF_HOT void unlink(Entry& entry) {
#if DETHROW_FOR_SPEED
  DETHROW_SEEM_LARGER();
  if (DETHROW_LIKELY(DETHROW_CONTEXT()->cleanups == &entry)) return pop(entry);
#endif
  unlink_buried(entry);
}

inline bool in_expression(const Entry* entry) { return entry && entry->action->kind >= DETHROW_KIND_PARAMETERS; }

// From now on these bytes have an owner, so the objects in them that registered themselves are forgotten.
DETHROW_INLINE void disown(const volatile void* memory, size_t size) {
  if (const dethrow_object* objects = DETHROW_CONTEXT()->objects) objects->functions->disown(erase(memory), size);
}

template <class T, bool = MembersOf<T>::declared> struct Unfinished;
template <class T> struct ListEntry;
template <class T, bool> struct Window;

constexpr unsigned short unbounded = 0xffff;
template <size_t Bytes> struct Extent {
  static constexpr unsigned short value = Bytes < unbounded ? Bytes : unbounded;
};
template <class Task> struct ExtentOf : Extent<0> {};
template <class T, bool Listed> struct ExtentOf<Unfinished<T, Listed>> : Extent<sizeof(T)> {};
template <class T> struct ExtentOf<Window<T, true>> : Extent<sizeof(T)> {};
template <class T> struct ExtentOf<ListEntry<T>> : Extent<unbounded> {};

// An action that is `Task::run`, as constant data. Were it visible, the loader would give one plugin another's, even
// where each has its own context.
template <class Task, size_t Size, unsigned char Kind> struct ActionFor { DETHROW_MODULE_DATA static const Action value; };
template <class Task, size_t Size, unsigned char Kind>
const Action ActionFor<Task, Size, Kind>::value = {&Task::run, Size, Kind, ExtentOf<Task>::value};

struct Nothing {
  static void run(Entry*, Unwinding*) {}
};

// The entry keeps its place, since its owner will unlink it.
inline void cancel(Entry& entry) { entry.action = &ActionFor<Nothing, 0, DETHROW_KIND_TEMPORARY>::value; }

template <class T> struct DestroyObject {
  static void run(Entry* entry, Unwinding*) { Destroy<T>::at(entry->object); }
};

template <class T, unsigned char Kind> using Destroys = ActionFor<DestroyObject<Plain<T>>, sizeof(T), Kind>;

// Locals of one type often follow each other, side by side or in a recursion, and then one indirect call does for all.
// Objects that register themselves may have to go in between.
template <class T> struct DestroyLocals {
  static void run(Entry* entry, Unwinding* unwinding) {
    Context* context = DETHROW_CONTEXT();
    const Action* const action = entry->action;
    Destroy<T>::at(entry->object);
    entry = context->cleanups;
    if (DETHROW_LIKELY(!entry || entry->action != action)) return;
    const Entry* const last = unwinding->target->cleanups;
    for (; entry != last && entry->action == action && !context->objects; entry = context->cleanups) {
      context->cleanups = entry->older;
      Destroy<T>::at(entry->object);
    }
  }
};

// That pays only for a small object, whose destructor may cost less than the call.
template <class T>
using DestroysLocal = typename Choose<!DETHROW_FOR_SPEED || (sizeof(T) > 8), Destroys<T, DETHROW_KIND_OWNER>,
                                      ActionFor<DestroyLocals<Plain<T>>, sizeof(T), DETHROW_KIND_OWNER>>::type;

template <class T, bool = NeedsCleanup<T>::value> struct Guard {
  template <class U> DETHROW_INLINE constexpr Guard(U&&) noexcept {}
};

template <class T> struct Guard<T, true> {
  Entry entry;
  // GCC weighs these against the object's own conversion templates, so one must match as well as any of those.
  DETHROW_INLINE DETHROW_CONSTEXPR20 Guard(Plain<T>& object) noexcept {
    if (!DETHROW_CONSTANT_EVALUATED) dethrow::link(entry, DestroysLocal<T>::value, ::dethrow::pointer_to(object));
  }
  DETHROW_INLINE DETHROW_CONSTEXPR20 Guard(const Plain<T>& object) noexcept : Guard(const_cast<Plain<T>&>(object)) {}
  DETHROW_INLINE DETHROW_CONSTEXPR20 Guard(const volatile Plain<T>& object) noexcept
      : Guard(const_cast<Plain<T>&>(object)) {}
  Guard(const Guard&) = delete;
  DETHROW_INLINE DETHROW_CONSTEXPR20 ~Guard() {
    if (!DETHROW_CONSTANT_EVALUATED) pop(entry);
  }
};

// A jump may pass this guard whenever it may pass a variable with no initializer.
template <class T, bool = NeedsCleanup<T>::value> struct LateGuard {
  void arm(const volatile T&) {}
};

template <class T> struct LateGuard<T, true> {
  Entry entry;
  void arm(const volatile T& object) {
    dethrow::link(entry, Destroys<T, DETHROW_KIND_OWNER>::value, dethrow::pointer_to(object));
  }
  ~LateGuard() { pop(entry); }
};

// The array behind a named std::initializer_list.
template <class List> struct ListGuard {
  Entry entry;
  explicit ListGuard(const List& list) {
    dethrow::link(entry, ActionFor<ListGuard, 0, DETHROW_KIND_OWNER>::value, &list);
  }
  ~ListGuard() { pop(entry); }
  static void run(Entry* entry, Unwinding*) {
    const List& list = *static_cast<List*>(entry->object);
    for (auto element = list.end(); element != list.begin();)
      Destroy<Plain<decltype(*element)>>::at(dethrow::erase(--element));
  }
};

#if DETHROW_ELF_MODULES
DETHROW_INLINE void raise_barrier(dethrow_barriers* outer) noexcept {
  DETHROW_MEET_UNWINDER();
  dethrow_raise_barrier(DETHROW_CONTEXT(), outer);
}
DETHROW_INLINE void lower_barrier(const dethrow_barriers* outer) noexcept {
  dethrow_lower_barrier(DETHROW_CONTEXT(), outer);
}
#else
DETHROW_INLINE_FOR_SPEED void count_up() noexcept { dethrow_raise_barrier(DETHROW_CONTEXT(), nullptr); }
DETHROW_INLINE_FOR_SPEED void count_down() noexcept { dethrow_lower_barrier(DETHROW_CONTEXT(), nullptr); }
DETHROW_INLINE void raise_barrier(dethrow_barriers*) noexcept { count_up(); }
DETHROW_INLINE void lower_barrier(const dethrow_barriers*) noexcept { count_down(); }
#endif

// A barrier is a pointer with a cleanup attribute, because a constexpr function can hold no object with a destructor.
// It is null if the barrier does not apply.
DETHROW_INLINE DETHROW_CONSTEXPR14 dethrow_barriers* enter_barrier(bool applies, dethrow_barriers* outer) noexcept {
  if (!applies || DETHROW_CONSTANT_EVALUATED) return nullptr;
  raise_barrier(outer);
  return outer;
}

DETHROW_INLINE DETHROW_CONSTEXPR14 void leave_barrier(dethrow_barriers* const* barrier) noexcept {
  if (*barrier) lower_barrier(*barrier);
}

template <bool Applies> struct BarrierIf {
  dethrow_barriers outer;
  DETHROW_INLINE BarrierIf() noexcept { enter_barrier(Applies, &outer); }
  BarrierIf(const BarrierIf&) = delete;
  DETHROW_INLINE ~BarrierIf() {
    if (Applies) lower_barrier(&outer);
  }
};
typedef BarrierIf<true> Barrier;

// After this the variable, and all that it points to, lives in memory. So the jump to a handler cannot bring back an
// old value.
DETHROW_INLINE void escape_address(const volatile void* address) { __asm__ volatile("" : : "g"(address) : "memory"); }

template <class... T> DETHROW_INLINE DETHROW_CONSTEXPR14 void escape(T&... variables) {
  if (!DETHROW_CONSTANT_EVALUATED)
    ::dethrow::ignore((escape_address(&reinterpret_cast<const volatile char&>(variables)), 0)...);
}
// No template can take a variable-length array.
DETHROW_INLINE void escape(const volatile void* array) { escape_address(array); }

}  // namespace dethrow

#endif
