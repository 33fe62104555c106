// TCU's run-time type information.
#ifndef TCURTTI_H
#define TCURTTI_H
#pragma GCC system_header

#include "dethrow/runtime.hpp"

#define TCU_RTTI_TYPE_ID(...) DETHROW_TYPEID(__VA_ARGS__)
#define tcu_rttiTypeId(...) DETHROW_TYPEID_OF(__VA_ARGS__)

template <class Target, class Source>
constexpr auto tcu_rttiDynamicCast(Source* source) noexcept -> decltype(DETHROW_DYNAMIC_CAST<Target*>(source)) {
  return DETHROW_DYNAMIC_CAST<Target*>(source);
}

#endif
