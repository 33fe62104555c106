// An error code as an exception.
#ifndef DETHROW_ERROR_CODE_HPP
#define DETHROW_ERROR_CODE_HPP
#pragma GCC system_header

#include "runtime.hpp"

typedef long FW_PlatformError;

extern "C++" {
class __attribute__((visibility("default"))) FW_XException {
 public:
  explicit FW_XException(FW_PlatformError code) noexcept : platform_error(code) {}
  FW_XException(const FW_XException&) = default;
  FW_XException& operator=(const FW_XException&) = default;
  virtual ~FW_XException() {}

  FW_PlatformError GetPlatformError() const noexcept { return platform_error; }

  DETHROW_POLYMORPHIC_ROOT

 private:
  FW_PlatformError platform_error;
};
}

#endif
