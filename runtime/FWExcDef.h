// ODF's exception macros.
#ifndef FWEXCDEF_H
#define FWEXCDEF_H
#pragma GCC system_header

#include "FWClaInf.h"

#define FW_TRY DETHROW_TRY
#define FW_CATCH_BEGIN
#define FW_CATCH(Type, name) DETHROW_CATCH(name, Type)
#define FW_CATCH_REFERENCE(Type, name) DETHROW_CATCH(name, Type&)
#define FW_CATCH_NO_INSTANCE(...) DETHROW_CATCH_TYPE(::dethrow::Identity<__VA_ARGS__>&)
#define FW_CATCH_EVERYTHING() DETHROW_CATCH_TYPE(...)
#define FW_CATCH_END DETHROW_END_TRY

#define FW_THROW(...) DETHROW_THROW(__VA_ARGS__)
#define FW_THROW_SAME() DETHROW_RETHROW()
#define FW_NEW(Type, arguments) DETHROW_NEW((Type), arguments)
#define FW_VOLATILE(variable) DETHROW_VOLATILE(variable)

#define FW_END_CONSTRUCTOR
#define FW_START_DESTRUCTOR

#endif
