// ODF's exception macros. docs/odf.md describes them.
#ifndef FWEXCDEF_H
#define FWEXCDEF_H
#pragma GCC system_header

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

#define FW_DECLARE_EXCEPTION(...) FW_DECLARE_CLASS
#define FW_DEFINE_EXCEPTION(...) DETHROW_PASTE(FW_DEFINE_EXCEPTION_, DETHROW_COUNT(__VA_ARGS__))(__VA_ARGS__)
#define FW_DEFINE_EXCEPTION_1 FW_DEFINE_CLASS_M0
#define FW_DEFINE_EXCEPTION_2 FW_DEFINE_CLASS_M1

#ifdef DETHROW_NATIVE
#define FW_DECLARE_AUTO(...)
#define FW_DEFINE_AUTO(...) DETHROW_DEFINE_CLASS((__VA_ARGS__), )
#define FW_DEFINE_AUTO_TEMPLATE(Class, T)
#define FW_DEFINE_AUTO_TEMPLATE2(Class, T, U)
#define FW_END_CONSTRUCTOR
#define FW_START_DESTRUCTOR

#else
#define FW_DECLARE_AUTO(...)                                                                 \
  DETHROW_ACCESS friend struct ::dethrow::Scaffolding;                                       \
  DETHROW_UNUSED static void dethrow_destroy(void*);                                         \
  ::dethrow::AutoState dethrow_state{};                                                      \
  auto dethrow_automatic() noexcept -> ::dethrow::Automatic<decltype(this)> { return {}; }
#define FW_DEFINE_AUTO(...) \
  void __VA_ARGS__::dethrow_destroy(void* dethrow_whole) { ::dethrow::Destroy<__VA_ARGS__>::at(dethrow_whole); }
#define FW_DEFINE_AUTO_TEMPLATE(Class, T) template <class T> FW_DEFINE_AUTO(Class<T>)
#define FW_DEFINE_AUTO_TEMPLATE2(Class, T, U) template <class T, class U> FW_DEFINE_AUTO(Class<T, U>)

// In a class with no FW_DECLARE_AUTO of its own they do nothing.
#define FW_END_CONSTRUCTOR ::dethrow::end_constructor(this, ::dethrow::DeclaresAuto<decltype(this)>());
#define FW_START_DESTRUCTOR ::dethrow::start_destructor(this, ::dethrow::DeclaresAuto<decltype(this)>());
#endif

// Last, since under DETHROW_NATIVE they can lead to overlay headers, which use the macros.
#include "dethrow/error_code.hpp"
#include "FWClaInf.h"

#endif
