// What a class declares about its bases and its type.
#ifndef DETHROW_MACROS_CLASSES_HPP
#define DETHROW_MACROS_CLASSES_HPP
#pragma GCC system_header

#ifdef DETHROW_NATIVE
#define DETHROW_ACCESS
#define DETHROW_HERITAGE(...)
#define DETHROW_TYPE_FUNCTION
#define DETHROW_BASES(...)
#define DETHROW_POLYMORPHIC_ROOT
#define DETHROW_POLYMORPHIC(...)
#define DETHROW_MAYBE_POLYMORPHIC(...)

#else
#define DETHROW_ACCESS friend struct ::dethrow::Access;
#define DETHROW_HERITAGE(...) \
  DETHROW_ACCESS auto dethrow_heritage() noexcept -> ::dethrow::Heritage<decltype(this), __VA_ARGS__> { return {}; }
#define DETHROW_TYPE_FUNCTION ::dethrow::Dynamic dethrow_type() const noexcept { return ::dethrow::dynamic_self(this); }
#define DETHROW_BASES(...) DETHROW_HERITAGE(false, __VA_ARGS__)
#define DETHROW_POLYMORPHIC_ROOT DETHROW_HERITAGE(true) virtual DETHROW_TYPE_FUNCTION
#define DETHROW_POLYMORPHIC(...) DETHROW_HERITAGE(true, __VA_ARGS__) virtual DETHROW_TYPE_FUNCTION
#define DETHROW_MAYBE_POLYMORPHIC(...) DETHROW_BASES(__VA_ARGS__) DETHROW_TYPE_FUNCTION
#endif

#endif
