// Captures of no size, which guard a closure's others while it is being copied.
#ifndef DETHROW_CAPTURES_HPP
#define DETHROW_CAPTURES_HPP
#pragma GCC system_header

#include "parts.hpp"

namespace dethrow {

template <class Task, bool Active> struct CaptureMarker {
  char nothing[0];
};

template <class Task> struct CaptureMarker<Task, true> {
  char nothing[0];
  constexpr CaptureMarker() noexcept : nothing{} {}
  DETHROW_CONSTEXPR20 CaptureMarker(const CaptureMarker&) noexcept : nothing{} {
    if (!DETHROW_CONSTANT_EVALUATED) Task::reach(reinterpret_cast<char*>(this));
  }
};

// An array in a closure that is marked has no destructor, or has decayed.
template <class T> using Captured = Plain<Reference<Plain<T>>>;

// Having no size and no alignment, the marker lies at the end of the capture before it.
template <class T> struct GuardCapture {
  static void reach(char* end) {
    Entry* entry = static_cast<Entry*>(allocate(sizeof(Entry)));
    link(*entry, ActionFor<GuardCapture, sizeof(T), DETHROW_KIND_OWNER>::value, end - sizeof(T));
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

}  // namespace dethrow

#endif
