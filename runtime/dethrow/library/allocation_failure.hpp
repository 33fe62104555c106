// With no unwinder, the library's operator new cannot throw. But it asks for a new-handler first, so where the program
// has none it gets ours, which throws. The program's own replacement of operator new is left alone.
#ifndef DETHROW_LIBRARY_ALLOCATION_FAILURE_HPP
#define DETHROW_LIBRARY_ALLOCATION_FAILURE_HPP
#pragma GCC system_header

#include "standard_errors.hpp"

#if !DETHROW_UNWINDER || !DETHROW_HOSTED
#define DETHROW_HANDLES_NEW 1

namespace dethrow {

typedef void (*NewHandler)();
extern "C" {
DETHROW_SHARED NewHandler dethrow_new_handler_v1 = nullptr;
}

// Where bad_alloc ends the program, a non-throwing operator new must still yield null. This entry says that one is
// waiting, and the handler then throws something else.
struct WaitingForNull : Entry {
  static const Action& waits() { return ActionFor<Nothing, 1, DETHROW_KIND_OWNER>::value; }
  static bool is_newest() { return DETHROW_CONTEXT()->cleanups && DETHROW_CONTEXT()->cleanups->action == &waits(); }

  DETHROW_INLINE WaitingForNull() {
    if (DETHROW_TERMINATE_ON_BAD_ALLOC) link(*this, waits(), nullptr);
  }
  DETHROW_INLINE ~WaitingForNull() {
    if (DETHROW_TERMINATE_ON_BAD_ALLOC) pop(*this);
  }
};

inline void handle_failed_allocation() {
  const NewHandler own = __atomic_load_n(&dethrow_new_handler_v1, __ATOMIC_ACQUIRE);
#if DETHROW_TERMINATE_ON_BAD_ALLOC
  if (!own && WaitingForNull::is_newest()) DETHROW_THROW(Nothing());
#endif
  own ? own() : raise_standard<std::bad_alloc>();
}

#ifdef _LIBCPP_VERSION
namespace system {
NewHandler set_new_handler(NewHandler) __asm__(DETHROW_SYMBOL_NAME("_ZSt15set_new_handlerPFvvE"));
}
DETHROW_UNUSED static const NewHandler handler_at_start = system::set_new_handler(&handle_failed_allocation);

#else
// These stand in for the library's two, so that firmware with no operator new links none of this.
#define DETHROW_REPLACES(symbol) __asm__(DETHROW_SYMBOL_NAME(symbol)) __attribute__((used))
inline NewHandler handler_for_library() DETHROW_REPLACES("_ZSt15get_new_handlerv");
inline NewHandler handler_for_library() { return &handle_failed_allocation; }
inline NewHandler set_new_handler(NewHandler) DETHROW_REPLACES("_ZSt15set_new_handlerPFvvE");
#undef DETHROW_REPLACES
#endif

inline NewHandler set_new_handler(NewHandler handler) {
  NewHandler previous = nullptr;
  while (!replace_atomically(dethrow_new_handler_v1, previous, handler)) {
  }
  return previous;
}

}  // namespace dethrow

namespace std {
DETHROW_OURS ::dethrow::NewHandler get_new_handler() noexcept {
  return __atomic_load_n(&::dethrow::dethrow_new_handler_v1, __ATOMIC_ACQUIRE);
}
DETHROW_OURS ::dethrow::NewHandler set_new_handler(::dethrow::NewHandler handler) noexcept {
  return ::dethrow::set_new_handler(handler);
}
}  // namespace std
#else
#define DETHROW_HANDLES_NEW 0
#endif

#endif
