#include "plugin.h"

#include "dethrow/boundary.hpp"

#define EXPORTED extern "C" __attribute__((visibility("default")))

struct Private : FW_XException {
  FW_DECLARE_EXCEPTION(Private)
  explicit Private(int code) : FW_XException(code) {}
};
FW_DEFINE_EXCEPTION(Private, FW_XException)

EXPORTED Shape* make_shape() { return new Circle; }

EXPORTED void fail(int code) {
  Lock lock("plugin");
  if (code < 0) FW_THROW(Private(code));
  if (code > 0) FW_THROW("no code");
}

EXPORTED int call_back(void (*callback)()) { return dethrow::boundary(callback); }
EXPORTED int entry_point(int code) { return dethrow::boundary([=] { fail(code); }, -99); }
