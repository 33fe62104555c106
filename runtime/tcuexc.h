// TCU's exception macros.
#ifndef TCUEXC_H
#define TCUEXC_H
#pragma GCC system_header

#include "tcurtti.h"

#define TCU_X_TRY DETHROW_TRY
#define TCU_X_CATCH(Type, name) DETHROW_CATCH(name, Type&)
#define TCU_X_CATCH_TYPE(...) DETHROW_CATCH_TYPE(::dethrow::Identity<__VA_ARGS__>&)
#define TCU_X_CATCH_ALL DETHROW_CATCH_TYPE(...)
#define TCU_X_END_TRY DETHROW_END_TRY

#define TCU_X_THROW(...) DETHROW_THROW(__VA_ARGS__)
#define TCU_X_RETHROW DETHROW_RETHROW()

#define TCU_X_RESET DETHROW_CONSTRUCTOR

#endif
