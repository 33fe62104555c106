// Included where libc++ has defined exception_ptr.
#ifndef DETHROW_LIBCXX_EXCEPTION_PTR_HPP
#define DETHROW_LIBCXX_EXCEPTION_PTR_HPP
#pragma GCC system_header

#ifndef DETHROW_NATIVE
#include "../kept_exceptions.hpp"

inline std::exception_ptr std::current_exception() noexcept {
  std::exception_ptr pointer;
  pointer.__ptr_ = ::dethrow::keep_current();
  return pointer;
}

inline void std::rethrow_exception(std::exception_ptr pointer) { ::dethrow::rethrow_kept(pointer.__ptr_); }

#if DETHROW_KEEPS_OWN_RECORDS
// The compiled members of exception_ptr call these. The library has all six in one object, which must stay unlinked.
namespace dethrow {
namespace libcxx {
#define DETHROW_REPLACES(declarator, symbol)                                   \
  inline declarator __asm__(DETHROW_SYMBOL_NAME(symbol)) __attribute__((used)); \
  inline declarator
DETHROW_REPLACES(void add_reference(void* pointer), "__cxa_increment_exception_refcount") {
  if (pointer) retain(kept_at(pointer));
}
DETHROW_REPLACES(void drop_reference(void* pointer), "__cxa_decrement_exception_refcount") {
  if (pointer) release(kept_at(pointer));
}
DETHROW_REPLACES(void* current(), "__cxa_current_primary_exception") { return keep_current(); }
// The compiled caller, which the throw skips, would have dropped the reference.
DETHROW_REPLACES(void rethrow(void* pointer), "__cxa_rethrow_primary_exception") { rethrow_kept(pointer); }
DETHROW_REPLACES(bool is_any_uncaught(), "__cxa_uncaught_exception") { return uncaught_exceptions() != 0; }
DETHROW_REPLACES(unsigned count_uncaught(), "__cxa_uncaught_exceptions") { return uncaught_exceptions(); }
#undef DETHROW_REPLACES
}  // namespace libcxx
}  // namespace dethrow
#endif
#endif

#endif
