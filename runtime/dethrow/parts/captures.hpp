// Captures of no size, which guard a closure's others while it is being made or copied.
#ifndef DETHROW_CAPTURES_HPP
#define DETHROW_CAPTURES_HPP
#pragma GCC system_header

#include "../core/positions.hpp"
#include "../unnamed/temporary.hpp"
#include "parts.hpp"

namespace dethrow {

template <class Task, bool Active> struct CaptureMarker {
  char nothing[0];
};

template <class Task> struct CaptureMarker<Task, true> {
  char nothing[0];
  constexpr CaptureMarker() noexcept : nothing{} {}
  DETHROW_INLINE DETHROW_CONSTEXPR20 CaptureMarker(const CaptureMarker&) noexcept : nothing{} {
    if (!DETHROW_CONSTANT_EVALUATED) Task::reach(reinterpret_cast<char*>(this));
  }
};

// An array in a closure that is marked has no destructor, or has decayed.
template <class T> using Captured = Plain<Reference<Plain<T>>>;

// The entry belongs to the frame of the closure's copy constructor, into which this is inlined.
DETHROW_INLINE void link_for_capture(const Action& action, void* capture) {
  Entry& entry = *static_cast<Entry*>(allocate_one_of_many(sizeof(Entry)));
  place_here(entry);
  link(entry, action, capture);
}

// Having no size and no alignment, the marker lies at the end of the capture before it.
template <class T> struct GuardCapture {
  DETHROW_INLINE static void reach(char* end) {
    link_for_capture(ActionFor<GuardCapture, sizeof(T), DETHROW_KIND_OWNER>::value, end - sizeof(T));
  }
  DETHROW_SMALL static void run(Entry* entry, Unwinding*) {
    Destroy<T>::at(entry->object);
    deallocate(entry);
  }
};

template <class... T> struct ReleaseCaptures {
  static void reach(char*) {
    const bool guarded[] = {NeedsCleanup<T>::value...};
    for (const bool is_guarded : guarded) {
      if (!is_guarded) continue;
      Entry* entry = DETHROW_CONTEXT()->cleanups;
      pop(*entry);
      deallocate(entry);
    }
  }
};

template <class T> using AfterCapture = CaptureMarker<GuardCapture<Captured<T>>, NeedsCleanup<Captured<T>>::value>;
template <class... T>
using AfterCaptures = CaptureMarker<ReleaseCaptures<Captured<T>...>, Any<NeedsCleanup<Captured<T>>::value...>::value>;

// These two stand around an aggregate, and keep a window open over it while the closure is copied.
template <class T> struct OpenWindow {
  DETHROW_INLINE static void reach(char* start) {
    link_for_capture(ActionFor<OpenWindow, 0, DETHROW_KIND_OWNER>::value, start);
  }
  DETHROW_SMALL static void run(Entry* entry, Unwinding* unwinding) {
    Window<T, true>::run(entry, unwinding);
    deallocate(entry);
  }
};
template <class T> struct ExtentOf<OpenWindow<T>> : Extent<sizeof(T)> {};

template <class T> struct BeforeAggregate {
  alignas(Captured<T>) CaptureMarker<OpenWindow<Captured<T>>, Partial<Captured<T>>::value> marker;
};
template <class T> using AfterAggregate = CaptureMarker<ReleaseCaptures<Captured<T>>, Partial<Captured<T>>::value>;

// Clang must see a closure used before a landing writes to it.
struct CaptureAnchor {
  char nothing[0];
  DETHROW_INLINE DETHROW_CONSTEXPR20 CaptureAnchor() noexcept : nothing{} {
    if (!DETHROW_CONSTANT_EVALUATED) anchor(this);
  }
};

// It lies at the start of an array or aggregate that is being captured, and opens a window over that.
template <class T, bool = Partial<Plain<T>>::value> struct MakingCapture {
  char nothing[0];
};

template <class T> struct MakingCapture<T, true> {
  alignas(Plain<T>) char nothing[0];
  DETHROW_INLINE DETHROW_CONSTEXPR20 MakingCapture(Slot&& slot = Slot()) noexcept : nothing{} {
    slot.arm(ActionFor<Window<Plain<T>, true>, 0, DETHROW_KIND_OWNER>::value, this);
  }
  constexpr MakingCapture(const MakingCapture&) noexcept : nothing{} {}
};

// It lies at the end of a capture that is whole, and guards that for the rest of the full-expression.
template <class T, bool = NeedsCleanup<Plain<T>>::value> struct MadeCapture {
  char nothing[0];
};

template <class T> struct MadeCapture<T, true> {
  char nothing[0];
  DETHROW_INLINE DETHROW_CONSTEXPR20 MadeCapture(Slot&& slot = Slot()) noexcept : nothing{} {
    if (DETHROW_CONSTANT_EVALUATED) return;
    void* const capture = reinterpret_cast<char*>(this) - sizeof(Plain<T>);
    Entry* entry = DETHROW_CONTEXT()->cleanups;
    cancel_values_in(entry, capture, sizeof(Plain<T>));
    close_window(entry, capture, Bool<Partial<Plain<T>>::value>());
    slot.arm(Destroys<Plain<T>, DETHROW_KIND_VALUE>::value, capture);
  }
  constexpr MadeCapture(const MadeCapture&) noexcept : nothing{} {}

  static void close_window(Entry*, void*, No) {}
  static void close_window(Entry* entry, void* capture, Yes) {
    while (in_braces(entry)) entry = entry->older;
    const Action& window = ActionFor<Window<Plain<T>, true>, 0, DETHROW_KIND_OWNER>::value;
    if (entry && entry->action == &window && entry->object == capture) cancel(*entry);
  }
};

}  // namespace dethrow

#endif
