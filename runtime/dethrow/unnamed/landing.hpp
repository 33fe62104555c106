// Values that no lambda may build, since it would end their by-value arguments early or change their meaning.
// land() is called twice. The first call learns where its result belongs, and jumps back. The expression is then
// evaluated into that place, within the caller's own full-expression, and the second call returns without touching it.
#ifndef DETHROW_LANDING_HPP
#define DETHROW_LANDING_HPP
#pragma GCC system_header

#include "../port/jump.h"
#include "value.hpp"

namespace dethrow {

// Its entry holds the value's address, and does nothing until the value is whole.
struct Landing : Slot {
  Entry* const start = ElementStart::claim();
  Slot window;
  dethrow_jump_buffer buffer;

  Landing() noexcept { arm(waits(), nullptr); }
  dethrow_jump_buffer& target() { return buffer; }

  static void run(Entry*, Unwinding*) {}
  static const Action& waits() { return ActionFor<Landing, 0, DETHROW_KIND_TEMPORARY>::value; }
  static Landing& innermost() {
    Entry* entry = DETHROW_CONTEXT()->cleanups;
    while (entry->action != &waits()) entry = entry->older;
    return static_cast<Landing&>(*entry);
  }

  void finish(const Action& destroys) {
    if (window.action) unlink(window);
    window.action = nullptr;
    unlink(*this);
    cancel_values_in(DETHROW_CONTEXT()->cleanups, object, destroys.size);
    arm(destroys, object);
    if (start) ElementStart::order(*this, start);
  }
};

// It is returned as every class with a destructor is, through an address that the caller supplies.
struct Arrival {
  __attribute__((noinline)) Arrival(bool is_built, const Action& destroys, const Action* covers) {
    Landing& landing = Landing::innermost();
    if (is_built) {
      landing.finish(destroys);
      return;
    }
    landing.object = this;
    if (covers) landing.window.arm(*covers, this);
    DETHROW_LONGJMP(landing.buffer);
  }
  Arrival(const Arrival&);
  ~Arrival() {}

  static Arrival make(bool is_built, const Action& destroys, const Action* covers) {
    return {is_built, destroys, covers};
  }
};

template <class T> const Action* window_over(Yes) { return &ActionFor<Window<T, true>, 0, DETHROW_KIND_OWNER>::value; }
template <class T> const Action* window_over(No) { return nullptr; }

template <class T>
#ifdef __clang__
__attribute__((no_sanitize("function", "cfi")))
#endif
Plain<T> land(T* built) {
  static_assert(NeedsCleanup<T>::value, "DETHROW_LANDED is for a class with a destructor");
#if __clang_major__ >= 15
  static_assert(!__is_trivially_relocatable(T), "DETHROW_LANDED cannot place a class that is passed in registers");
#endif
  // The compiler must not see that this function builds nothing.
  void (*hidden)() = reinterpret_cast<void (*)()>(&Arrival::make);
  __asm__("" : "+r"(hidden));
  return reinterpret_cast<Plain<T> (*)(bool, const Action&, const Action*)>(hidden)(
      built != nullptr, Destroys<T, DETHROW_KIND_VALUE>::value,
      window_over<Plain<T>>(Bool<Partial<Plain<T>>::value>()));
}

template <class T> T* value_of(Converted<T>* converted) { return dethrow::pointer_to(converted->value); }

template <class T> struct Anchored {
  Anchor start;
  T value;
};

// The same conversion in a constant expression, where one more move cannot be seen.
template <class T> constexpr T as(Identity<T> value) { return value; }

struct AtLanding {};

}  // namespace dethrow

inline void* operator new(dethrow::size_t, dethrow::AtLanding) { return dethrow::Landing::innermost().object; }

#endif
