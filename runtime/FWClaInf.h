// ODF's run-time type information. docs/odf.md describes it.
#ifndef FWCLAINF_H
#define FWCLAINF_H
#pragma GCC system_header

#define FW_DYNAMIC_CAST(Type, ...) static_cast<Type*>(DETHROW_DYNAMIC_CAST<Type*>(__VA_ARGS__))
#define FW_TYPEID_FROM_TYPE(...) DETHROW_TYPEID(__VA_ARGS__)
#define FW_TYPEID_FROM_POINTER(...) DETHROW_TYPEID_OF_POINTEE(__VA_ARGS__)

#define FW_DECLARE_CLASS DETHROW_DECLARE_CLASS
#define FW_DEFINE_CLASS_M0(...) DETHROW_DEFINE_CLASS((__VA_ARGS__), )
#define FW_DEFINE_CLASS_M1(Class, B1) DETHROW_DEFINE_CLASS((Class), B1)
#define FW_DEFINE_CLASS_M2(Class, B1, B2) DETHROW_DEFINE_CLASS((Class), B1, B2)
#define FW_DEFINE_CLASS_M3(Class, B1, B2, B3) DETHROW_DEFINE_CLASS((Class), B1, B2, B3)
#define FW_DEFINE_CLASS_M4(Class, B1, B2, B3, B4) DETHROW_DEFINE_CLASS((Class), B1, B2, B3, B4)

#include "dethrow/classic/scaffolding.hpp"
#include "dethrow/type_info.hpp"

#endif
