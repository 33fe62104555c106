// ODF's run-time type information.
#ifndef FWCLAINF_H
#define FWCLAINF_H
#pragma GCC system_header

#include "dethrow/runtime.hpp"

#define FW_DYNAMIC_CAST(Type, ...) DETHROW_DYNAMIC_CAST<Type*>(__VA_ARGS__)
#define FW_TYPEID_FROM_TYPE(...) DETHROW_TYPEID(__VA_ARGS__)
#define FW_TYPEID_FROM_POINTER(...) DETHROW_TYPEID_OF_POINTEE(__VA_ARGS__)

#endif
