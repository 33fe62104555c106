// TCU's run-time type information. docs/tcu.md describes it.
#ifndef TCURTTI_H
#define TCURTTI_H
#pragma GCC system_header

#include "dethrow/classic/scaffolding.hpp"

#define TCU_RTTI_TYPE_ID(...) DETHROW_TYPEID(__VA_ARGS__)
#define tcu_rttiTypeId(...) DETHROW_TYPEID_OF(__VA_ARGS__)

// The assertion is there to take the semicolon.
#define TCU_RTTI_DECLARE public: DETHROW_DECLARE_CLASS static_assert(true, "")
#define TCU_RTTI_DECLARE_ABSTRACT TCU_RTTI_DECLARE
#define TCU_RTTI_IMPLEMENT(...) DETHROW_DEFINE_CLASS((__VA_ARGS__), typename __VA_ARGS__::Base)
#define TCU_RTTI_IMPLEMENT_1(Class, B1) DETHROW_DEFINE_CLASS((Class), B1)
#define TCU_RTTI_IMPLEMENT_2(Class, B1, B2) DETHROW_DEFINE_CLASS((Class), B1, B2)
#define TCU_RTTI_IMPLEMENT_3(Class, B1, B2, B3) DETHROW_DEFINE_CLASS((Class), B1, B2, B3)
#define TCU_RTTI_IMPLEMENT_4(Class, B1, B2, B3, B4) DETHROW_DEFINE_CLASS((Class), B1, B2, B3, B4)
#define TCU_RTTI_IMPLEMENT_5(Class, B1, B2, B3, B4, B5) DETHROW_DEFINE_CLASS((Class), B1, B2, B3, B4, B5)
#define TCU_RTTI_IMPLEMENT_6(Class, B1, B2, B3, B4, B5, B6) DETHROW_DEFINE_CLASS((Class), B1, B2, B3, B4, B5, B6)
#define TCU_RTTI_IMPLEMENT_7(Class, B1, B2, B3, B4, B5, B6, B7) \
  DETHROW_DEFINE_CLASS((Class), B1, B2, B3, B4, B5, B6, B7)
#define TCU_RTTI_IMPLEMENT_8(Class, B1, B2, B3, B4, B5, B6, B7, B8) \
  DETHROW_DEFINE_CLASS((Class), B1, B2, B3, B4, B5, B6, B7, B8)
#define TCU_RTTI_IMPLEMENT_9(Class, B1, B2, B3, B4, B5, B6, B7, B8, B9) \
  DETHROW_DEFINE_CLASS((Class), B1, B2, B3, B4, B5, B6, B7, B8, B9)

extern "C++" {
template <class Target, class Source>
constexpr auto tcu_rttiDynamicCast(Source* source) noexcept -> decltype(DETHROW_DYNAMIC_CAST<Target*>(source)) {
  return DETHROW_DYNAMIC_CAST<Target*>(source);
}

template <class Target, class Source> bool tcu_isKindOf(const Source& object) noexcept {
  return DETHROW_DYNAMIC_CAST<const volatile Target*>(::dethrow::pointer_to(object)) != nullptr;
}
}

// After the above, since under DETHROW_NATIVE it can lead to overlay headers, which use them.
#include "dethrow/type_info.hpp"

extern "C++" {
class __attribute__((visibility("default"))) tcu_Rtti {
 public:
  tcu_Rtti() = default;
  tcu_Rtti(const tcu_Rtti&) = default;
  tcu_Rtti& operator=(const tcu_Rtti&) = default;
  virtual ~tcu_Rtti() {}

  DETHROW_POLYMORPHIC_ROOT
};

// What the two macros yield, as a value that can be stored. By default it stands for no type.
class tcu_RttiTypeId {
 public:
  constexpr tcu_RttiTypeId(decltype(nullptr) = nullptr) noexcept : info(nullptr) {}
  tcu_RttiTypeId(const ::dethrow::TypeInfo& type) noexcept : info(::dethrow::pointer_to(type)) {}

  // To and from the void* that it is in TCU. Being templates, these take no part in comparisons with null.
  template <class Void, class = typename ::dethrow::EnableIf<::dethrow::Same<const Void, const void>::value>::type>
  tcu_RttiTypeId(Void* address) noexcept : info(static_cast<const ::dethrow::TypeInfo*>(address)) {}
  template <class Void, class = typename ::dethrow::EnableIf<::dethrow::Same<const Void, const void>::value>::type>
  operator Void*() const noexcept {
    return ::dethrow::erase(info);
  }

  explicit operator bool() const noexcept { return info != nullptr; }
  friend bool operator==(tcu_RttiTypeId a, tcu_RttiTypeId b) noexcept {
    return a.info == b.info || (a && b && ::dethrow::same_info(*a.info, *b.info));
  }
  friend bool operator!=(tcu_RttiTypeId a, tcu_RttiTypeId b) noexcept { return !(a == b); }
  friend bool operator<(tcu_RttiTypeId a, tcu_RttiTypeId b) noexcept {
    return a && b ? ::dethrow::info_before(*a.info, *b.info) : !a && b;
  }

 private:
  const ::dethrow::TypeInfo* info;
};
}

#endif
