// What a std::exception_ptr holds, where library/exception_ptr.hpp does not say: a native object if compiled code can
// make such objects, and otherwise our own record.
#ifndef DETHROW_LIBRARY_KEPT_EXCEPTIONS_HPP
#define DETHROW_LIBRARY_KEPT_EXCEPTIONS_HPP
#pragma GCC system_header

#include "../core/room.hpp"
#include "native_exceptions.hpp"

#define DETHROW_KEEPS_OWN_RECORDS (!DETHROW_HOSTED || !DETHROW_UNWINDER)

namespace dethrow {

// `keep` adds a reference, and `kept_at` takes one over.
#if DETHROW_KEEPS_OWN_RECORDS
inline void share_between_threads(Exception* exception, bool add) {
  if (add_atomically(exception->references, add ? 1 : -1) == 0) dispose(exception);
}

inline void* keep(Exception* exception) {
  allow_borrowing();
#if DETHROW_HOSTED
  if (!exception->share) exception->share = &share_between_threads;
#endif
  retain(exception);
  return exception;
}

inline Exception* kept_at(void* pointer) { return static_cast<Exception*>(pointer); }
#else
inline void* keep(Exception* exception) { return native::pointer_to(exception); }
inline Exception* kept_at(void* pointer) { return native::exception_at(pointer); }
#endif

inline void* keep_current() { return current_exception() ? keep(current_exception()) : nullptr; }

// The throw takes over the reference of rethrow_exception's parameter; whoever destroys that finds it empty.
DETHROW_NORETURN inline void rethrow_kept(void*& pointer) {
  void* const taken = pointer;
  pointer = nullptr;
  if (!taken) terminate();
  propagate(kept_at(taken));
}

}  // namespace dethrow

#endif
