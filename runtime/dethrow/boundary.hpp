// Where a throw must stop: in a C callback, a plugin's entry point, or a function that natively built code calls.
#ifndef DETHROW_BOUNDARY_HPP
#define DETHROW_BOUNDARY_HPP
#pragma GCC system_header

#include "error_code.hpp"

extern "C++" {
namespace dethrow {

template <class Code, class Function> Code result_of_call(Function& function, Yes) { return function(), Code(); }
template <class Code, class Function> Code result_of_call(Function& function, No) { return function(); }

// Calls the function, and returns its result, or zero if it has none. If it throws, the result is the code of an
// FW_XException, or `otherwise` for any other exception.
template <class Function, class Code = int> Code boundary(Function&& function, Code otherwise = -1) noexcept {
  DETHROW_TRY { return result_of_call<Code>(function, Same<decltype(function()), void>()); }
  DETHROW_CATCH(error, const FW_XException&) { return static_cast<Code>(error.GetPlatformError()); }
  DETHROW_CATCH_TYPE(...) { return otherwise; }
  DETHROW_END_TRY
}

}  // namespace dethrow
}

#endif
