// Objects that a prvalue initialises where no expression can name them: by-value arguments, elements and captures.
#ifndef DETHROW_VALUE_HPP
#define DETHROW_VALUE_HPP
#pragma GCC system_header

#include "../parts/parts.hpp"
#include "../core/storage.hpp"
#include "../port/relocation.hpp"
#include "temporary.hpp"

namespace dethrow {

template <class T> struct Converted { T value; };

template <class T> using SlotFor = typename Choose<NeedsCleanup<T>::value, Slot, NoSlot>::type;

// An element that starts a member. What lies just before it belongs to another.
struct FirstOfMember {};

// Both compilers destroy the finished elements of an array after all the temporaries of its braces. This entry comes
// before an element's own, and tells it to go beneath them.
struct ElementStart : Slot {
  const size_t completes;  // The array's length, if this element is the last of a member.
  DETHROW_CONSTEXPR20 explicit ElementStart(size_t length) noexcept : completes(length) { arm(marks(), nullptr); }
  DETHROW_CONSTEXPR20 explicit ElementStart(FirstOfMember) noexcept : completes(0), is_first(true) {
    arm(marks(), nullptr);
  }
  // Something else may follow the value in place of that: see finished.hpp.
  template <class Sequel, class = decltype(&Plain<Sequel>::follow)>
  explicit ElementStart(Sequel&& next) noexcept : completes(0), sequel(&next), follow(&Plain<Sequel>::follow) {
    arm(marks(), nullptr);
  }
  const bool is_first = completes == 1;
  void* const sequel = nullptr;
  void (*const follow)(void* sequel, Entry& element) = nullptr;

  static constexpr const Action& marks() { return ActionFor<ElementStart, 0, DETHROW_KIND_TEMPORARY>::value; }
  static void run(Entry*, Unwinding*) {}

  // The element takes it before it is evaluated, so that no value within it can.
  DETHROW_INLINE static Entry* claim() {
    Entry* start = DETHROW_CONTEXT()->cleanups;
    if (!start || start->action != &marks()) return nullptr;
    cancel(*start);
    return start;
  }

  static void order(Entry& element, Entry* start) {
    const ElementStart& self = *static_cast<ElementStart*>(start);
    if (self.follow) return self.follow(self.sequel, element);
#ifdef __clang__
    // Clang destroys a member that is whole before the temporaries that it was made from.
    if (const size_t length = self.completes) raise_others(element, length);
    else
#endif
      sink(element, start, self.is_first);
  }

  static void raise_others(Entry& last, size_t length) {
    const size_t size = last.action->size;
    const char* first = static_cast<char*>(last.object) - (length - 1) * size;
    Entry* raised = &last;
    for (Entry* above = &last; in_expression(above->older);) {
      Entry* entry = above->older;
      const bool is_element = entry->action == last.action && contains(first, length * size, entry->object);
      if (is_element && above != raised) {
        above->older = entry->older;
        entry->older = raised->older;
        raised->older = entry;
      } else {
        above = entry;
      }
      if (is_element) raised = entry;
    }
  }

  static void sink(Entry& element, Entry* start, bool is_first) {
    Entry* below = start;
    for (Entry* other = start; !is_first && in_expression(other); other = other->older)
      if (other->action == element.action &&
          static_cast<char*>(other->object) + other->action->size == element.object) {
        below = other;
        break;
      }
    pop(element);
    Entry** above = &DETHROW_CONTEXT()->cleanups;
    while (*above != below) above = &(*above)->older;
    element.older = below;
    *above = &element;
  }
};

template <class T> struct Placing {
  Entry* const start = NeedsCleanup<T>::value && !DETHROW_CONSTANT_EVALUATED ? ElementStart::claim() : nullptr;

  DETHROW_INLINE DETHROW_CONSTEXPR20 void finish(Slot& slot, const volatile T& result) const {
    if (DETHROW_CONSTANT_EVALUATED || dethrow::is_relocated<Plain<T>>()) return;
    slot.arm(Destroys<T, DETHROW_KIND_VALUE>::value, dethrow::pointer_to(result));
    if (start) ElementStart::order(slot, start);
  }
  DETHROW_INLINE DETHROW_CONSTEXPR14 void finish(NoSlot&, const volatile T&) const {}
};

// Each of these builds a named result, which the compiler places where the caller wants it: that gives its address.
template <class Make, class T = decltype(some<Make&>()())>
DETHROW_INLINE DETHROW_CONSTEXPR20 T place(Make make, SlotFor<T>&& slot = SlotFor<T>()) {
  const Placing<T> placing{};
  Plain<T> result = (Window<T>(dethrow::pointer_to(result)), make());
  placing.finish(slot, result);
  return result;
}

template <class Source, class T = Plain<Source>>
DETHROW_INLINE DETHROW_CONSTEXPR20 T place_copy(Source&& source, SlotFor<T>&& slot = SlotFor<T>()) {
  const Placing<T> placing{};
  T result = (Window<T>(dethrow::pointer_to(result)), static_cast<Source&&>(source));
  placing.finish(slot, result);
  return result;
}

// The same for a result that someone else will own: only its unfinished state is covered.
template <class Make, class T = decltype(some<Make&>()())> T build(Make make) {
  Plain<T> result = (Window<T>(dethrow::pointer_to(result)), make());
  return result;
}

template <class Source, class T = Plain<Source>> DETHROW_CONSTEXPR20 T build_copy(Source&& source) {
  T result = (Window<T>(dethrow::pointer_to(result)), static_cast<Source&&>(source));
  return result;
}

}  // namespace dethrow

#endif
