// Temporaries: of one full-expression, bound to a reference, or the range of a loop.
#ifndef DETHROW_TEMPORARY_HPP
#define DETHROW_TEMPORARY_HPP
#pragma GCC system_header

#include "../core/cleanup.hpp"

namespace dethrow {

DETHROW_INLINE bool in_braces(const Entry* entry) { return entry && entry->action->kind > DETHROW_KIND_PARAMETERS; }

// The entry of an unfinished aggregate has the address of its first part, but a larger extent.
DETHROW_INLINE bool is_value_in(const Entry& entry, const void* object, size_t size) {
  const Action& action = *entry.action;
  return action.kind == DETHROW_KIND_VALUE && action.extent <= size && contains(object, size, entry.object);
}

// The elements of an aggregate have entries while it is built. Once it is whole, its own entry serves.
__attribute__((noinline)) inline void cancel_values_in(Entry* first, const void* object, size_t size) {
  for (Entry* entry = first; in_braces(entry); entry = entry->older)
    if (is_value_in(*entry, object, size)) cancel(*entry);
}

template <class T> struct DestroyWhole {
  DETHROW_SMALL static void run(Entry* entry, Unwinding*) {
    cancel_values_in(entry->older, entry->object, sizeof(T));
    Destroy<T>::at(entry->object);
  }
};

template <class T> using DestroysTemporary = ActionFor<DestroyWhole<Plain<T>>, sizeof(T), DETHROW_KIND_TEMPORARY>;

// An entry that a full-expression may or may not come to use.
struct Slot : Entry {
  DETHROW_INLINE DETHROW_CONSTEXPR20 Slot() noexcept { action = nullptr; }
  Slot(const Slot&) = delete;
  DETHROW_INLINE DETHROW_CONSTEXPR20 ~Slot() {
    if (action) unlink(*this);
  }
  DETHROW_INLINE DETHROW_CONSTEXPR20 void arm(const Action& what, const volatile void* target) noexcept {
    if (!DETHROW_CONSTANT_EVALUATED) link(*this, what, target);
  }
};

struct NoSlot {
  DETHROW_INLINE DETHROW_CONSTEXPR14 void arm(const Action&, const volatile void*) const noexcept {}
};

// Made after its temporary, so it ends before the temporary's destructor starts.
template <class T, bool = NeedsCleanup<T>::value> struct Held {
  T&& object;
  DETHROW_INLINE constexpr Held(T&& temporary) noexcept : object(static_cast<T&&>(temporary)) {}
  DETHROW_INLINE constexpr T&& get() const noexcept { return static_cast<T&&>(object); }
};

template <class T> struct Held<T, true> {
  Entry entry;
  T& object;
  DETHROW_INLINE DETHROW_CONSTEXPR20 Held(T&& temporary) noexcept : object(temporary) {
    if (!DETHROW_CONSTANT_EVALUATED) dethrow::link(entry, DestroysTemporary<T>::value, dethrow::pointer_to(temporary));
  }
  Held(const Held&) = delete;
  DETHROW_INLINE DETHROW_CONSTEXPR20 ~Held() {
    if (!DETHROW_CONSTANT_EVALUATED) dethrow::unlink(entry);
  }
  DETHROW_INLINE DETHROW_CONSTEXPR20 T&& get() const noexcept { return static_cast<T&&>(object); }
};

template <class T> DETHROW_INLINE constexpr Held<T> hold(T&& temporary) noexcept {
  return {static_cast<T&&>(temporary)};
}

// The parameter's copy-initialisation is the implicit conversion that made the temporary.
template <class T> DETHROW_INLINE constexpr Held<T> hold_as(Identity<T>&& temporary) noexcept {
  return {static_cast<T&&>(temporary)};
}

// Left of a comma in a template. Unless the right side is a prvalue that needs cleanup, the comma is the built-in one.
template <class T, bool = NeedsCleanup<T>::value> struct MaybeHeld {};

template <class T> struct MaybeHeld<T, true> {
  Slot slot;
  DETHROW_INLINE DETHROW_CONSTEXPR20 MaybeHeld() noexcept {}
  DETHROW_INLINE DETHROW_CONSTEXPR20 T&& operator,(T&& temporary) noexcept {
    slot.arm(DestroysTemporary<T>::value, dethrow::pointer_to(temporary));
    return static_cast<T&&>(temporary);
  }
};

// The member that follows an object in an aggregate, and guards it for as long as the aggregate lives.
template <class T> struct Follower {
  Slot slot;
  DETHROW_CONSTEXPR20 Follower() noexcept {
    if (!DETHROW_CONSTANT_EVALUATED)
      slot.arm(ActionFor<DestroyWhole<Plain<T>>, sizeof(T), DETHROW_KIND_OWNER>::value,
               reinterpret_cast<char*>(this) - offset);
  }
  static constexpr size_t offset = (sizeof(T) + alignof(Slot) - 1) & -alignof(Slot);
};

// Clang lends an object's stack space to others until it sees the first use, and it cannot see a landing's.
DETHROW_INLINE void anchor(const volatile void* object) { __asm__ volatile("" : : "r"(object)); }

struct alignas(Slot) Anchor {
  DETHROW_INLINE DETHROW_CONSTEXPR20 Anchor() noexcept {
    if (!DETHROW_CONSTANT_EVALUATED) anchor(this);
  }
};

// Binding a reference to `value` extends the life of the guard as well.
template <class T, bool = NeedsCleanup<T>::value> struct Extended {
  Anchor start;
  T value;
  Follower<T> guard;
};

template <class T> struct Extended<T, false> {
  No start;
  T value;
  No guard;
};

// A guard that is the condition of an if, for the statement after its else.
template <class T> struct BranchGuard : Guard<T> {
  using Guard<T>::Guard;
  DETHROW_INLINE constexpr explicit operator bool() const noexcept { return false; }
};

// The call that a variable's cleanup attribute makes.
struct CleanupCall : Entry {
  void (*const call)(void*);

  DETHROW_INLINE CleanupCall(const volatile void* variable, void (*function)(void*)) noexcept : call(function) {
    link(*this, ActionFor<CleanupCall, 0, DETHROW_KIND_OWNER>::value, variable);
  }
  DETHROW_INLINE ~CleanupCall() { pop(*this); }
  static void run(Entry* entry, Unwinding*) { static_cast<CleanupCall*>(entry)->call(entry->object); }
};

// The hidden iterators of a range-based for.
template <class Iterator> struct GuardedIterator {
  Iterator value;
  Guard<Iterator> guard;
  template <class Make> GuardedIterator(Make make, Yes) : value(make()), guard(value) {}
  GuardedIterator(GuardedIterator&& other) : value(static_cast<Iterator&&>(other.value)), guard(value) {}
  // A sentinel has none.
  template <class Own = Iterator> auto operator*() -> decltype(*some<Own&>()) { return *value; }
  void operator++() { ++value; }
  template <class End> bool operator!=(End&& end) { return static_cast<bool>(value != end.value); }
};

template <class R> auto range_begin(R& range, Rank<1>) -> decltype(range.begin()) { return range.begin(); }
template <class R> auto range_begin(R& range, Rank<0>) -> decltype(begin(range)) { return begin(range); }
template <class R, size_t N> R* range_begin(R (&range)[N], Rank<1>) { return range; }
template <class R> auto range_end(R& range, Rank<1>) -> decltype(range.end()) { return range.end(); }
template <class R> auto range_end(R& range, Rank<0>) -> decltype(end(range)) { return end(range); }
template <class R, size_t N> R* range_end(R (&range)[N], Rank<1>) { return range + N; }

template <class R> struct GuardedRange {
  R&& range;
  typedef Plain<decltype(range_begin(some<R&>(), Rank<1>()))> Begin;
  typedef Plain<decltype(range_end(some<R&>(), Rank<1>()))> End;
  GuardedIterator<Begin> begin() { return {[this] { return range_begin(range, Rank<1>()); }, Yes()}; }
  GuardedIterator<End> end() { return {[this] { return range_end(range, Rank<1>()); }, Yes()}; }
};

}  // namespace dethrow

// Inside its own operand the macro of this name is not expanded again, and then finds this function. That keeps
// the copy of the operand under decltype from doubling with each level of nesting.
template <class T> T&& DETHROW_MAYBE_TEMPORARY(T&&) noexcept;

#endif
