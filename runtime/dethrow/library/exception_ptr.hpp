// Where our exceptions are the ABI's own, std::exception_ptr needs nothing more than a quicker way to rethrow.
#ifndef DETHROW_LIBRARY_EXCEPTION_PTR_HPP
#define DETHROW_LIBRARY_EXCEPTION_PTR_HPP
#pragma GCC system_header

#include "prelude.hpp"

#if !defined(DETHROW_NATIVE) && DETHROW_LIBRARY_THROWS
extern "C++" {
namespace dethrow {
namespace abi {
std::exception_ptr pointer_to_current() noexcept DETHROW_ABI_SYMBOL("_ZSt17current_exceptionv");
}
}  // namespace dethrow

inline std::exception_ptr std::current_exception() noexcept { return ::dethrow::abi::pointer_to_current(); }

inline void std::rethrow_exception(std::exception_ptr pointer) {
  // The throw takes over the parameter's reference; whoever destroys the parameter finds it empty.
  void* const object = pointer._M_exception_object;
  pointer._M_exception_object = nullptr;
  ::dethrow::propagate(::dethrow::abi::dependent_on(object));
}
}
#endif

#endif
