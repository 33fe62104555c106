// Where the runtime takes no part in native throws, one that finds no compiled handler calls the terminate handler,
// with nothing yet destroyed. That handler is ours, and throws it on to the translated handlers.
#ifndef DETHROW_LIBRARY_ADOPTION_HPP
#define DETHROW_LIBRARY_ADOPTION_HPP
#pragma GCC system_header

#include "native_exceptions.hpp"

#if DETHROW_ADOPTS_THROWS
namespace dethrow {
namespace native {

DETHROW_NORETURN inline void adopt_or_terminate() {
  if (void* object = DETHROW_CONTEXT()->frames ? current() : nullptr) {
    end_catch();
    Exception* const exception = exception_at(object);
    if (is_fatal(exception)) throw_fatally(exception);
    propagate(exception);
  }
  get_terminate()();
  __builtin_abort();
}

// The first unit to start installs the handler, and takes it out again when its library is unloaded.
static struct Adopting {
  const bool is_first = !dethrow_terminate_handler_v1;

  Adopting() {
    if (is_first) dethrow_terminate_handler_v1 = system::set_terminate(&adopt_or_terminate);
  }
  ~Adopting() {
    if (is_first) system::set_terminate(__atomic_exchange_n(&dethrow_terminate_handler_v1, nullptr, __ATOMIC_ACQ_REL));
  }
} adopting;

}  // namespace native
}  // namespace dethrow
#endif

#endif
