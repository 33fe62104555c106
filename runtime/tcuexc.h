// TCU's exception macros and base classes. docs/tcu.md describes them.
#ifndef TCUEXC_H
#define TCUEXC_H
#pragma GCC system_header

#define TCU_X_TRY DETHROW_TRY
#define TCU_X_CATCH(Type, name) DETHROW_CATCH(name, Type&)
#define TCU_X_CATCH_TYPE(...) DETHROW_CATCH_TYPE(::dethrow::Identity<__VA_ARGS__>&)
#define TCU_X_CATCH_ALL DETHROW_CATCH_TYPE(...)
#define TCU_X_END_TRY DETHROW_END_TRY

#define TCU_X_THROW(...) DETHROW_THROW(__VA_ARGS__)
#define TCU_X_RETHROW DETHROW_RETHROW()

#define TCU_X_RESET DETHROW_CONSTRUCTOR
#define TCU_COLON_XC : public tcu_Xc

// After the macros, since under DETHROW_NATIVE it can lead to overlay headers, which use them.
#include "tcurtti.h"

extern "C++" {
// The base of a class whose objects register themselves, which they do in TCU_X_RESET.
class __attribute__((visibility("default"))) tcu__Xsc {
#ifndef DETHROW_NATIVE
 public:
  tcu__Xsc() = default;
  tcu__Xsc(const tcu__Xsc&) = default;
  tcu__Xsc& operator=(const tcu__Xsc&) = default;
  ~tcu__Xsc() { ::dethrow::forget_sensitive(this); }
#endif
};

class __attribute__((visibility("default"))) tcu_Xc : public tcu_Rtti {
 public:
  DETHROW_POLYMORPHIC(tcu_Rtti)
};

typedef ::dethrow::TerminateHandler tcu_XTerminateHandler;

DETHROW_NORETURN inline void tcu_xTerminate() noexcept { ::dethrow::terminate(); }

inline tcu_XTerminateHandler tcu_xSetTerminate(tcu_XTerminateHandler handler) noexcept {
  return ::dethrow::set_terminate(handler);
}
}

#endif
