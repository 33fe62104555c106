// An aggregate whose default member initializer throws, while braces or its implicit constructor build it.
#ifndef DETHROW_DEFAULTS_HPP
#define DETHROW_DEFAULTS_HPP
#pragma GCC system_header

#include "parts.hpp"
#include "../unnamed/temporary.hpp"

namespace dethrow {

// Are this entry's object and that address both in one whole that is being built?
inline bool shares_whole(const Entry& entry, const void* address) {
  for (const Entry* whole = entry.older; whole; whole = whole->older) {
    const size_t extent = extent_of(*whole);
    if (contains(whole->object, extent, entry.object) && contains(whole->object, extent, address)) return true;
    if (!in_expression(whole)) break;
  }
  return false;
}

// A member that has entries of its own is destroyed in their place, after the temporaries that are newer.
struct PartsAmongValues {
  Parts parts;
  Unwinding* unwinding;

  template <class T, bool IsBase> void visit(unsigned index, void* address, void (*destroy)(void*)) {
    run_newer_than(address, sizeof(T));
    parts.visit<T, IsBase>(index, address, destroy);
  }

  void run_newer_than(const void* part, size_t size) const {
    Entry*& top = DETHROW_CONTEXT()->cleanups;
    const Entry* newest = top;
    while (in_braces(newest) && !is_value_in(*newest, part, size)) newest = newest->older;
    while (in_braces(newest) && top != newest) {
      Entry* entry = top;
      top = entry->older;
      entry->action->run(entry, unwinding);
    }
    cancel_values_in(top, part, size);
  }
};

// In a default member initializer of an aggregate. With GCC it lasts as long as the expression with the braces, so
// it is a value, which the finished object's owner cancels.
template <class T> struct InDefault {
  DETHROW_SMALL static void run(Entry* entry, Unwinding* unwinding) {
    const void* unfinished = unfinished_in(*entry, sizeof(T), unwinding);
    if (!unfinished && unwinding->waiting == entry && shares_whole(*entry, unwinding->unfinished)) {
      unwinding->waiting = builder_of(*entry);
      return;
    }
    for (Entry* other = entry->older; in_braces(other); other = other->older)
      if (is_value_in(*other, entry->object, sizeof(T)) && other->action->size == 0) cancel(*other);
    const Parts parts = {static_cast<PartsEntry*>(entry)->built, unfinished, unfinished != nullptr};
    unwind_parts<T>(entry->object, PartsAmongValues{parts, unwinding});
    entry->older = DETHROW_CONTEXT()->cleanups;
    report_unfinished(*entry, unwinding);
  }
};
template <class T> struct ExtentOf<InDefault<T>> : Extent<sizeof(T)> {};

}  // namespace dethrow

#endif
