// dynamic_cast and typeid.
#ifndef DETHROW_MACROS_TYPES_HPP
#define DETHROW_MACROS_TYPES_HPP
#pragma GCC system_header

#ifdef DETHROW_NATIVE
#define DETHROW_DYNAMIC_CAST dynamic_cast
#define DETHROW_TYPEID(...) typeid(__VA_ARGS__)
#define DETHROW_TYPEID_OF(...) typeid(__VA_ARGS__)

#else
#define DETHROW_DYNAMIC_CAST ::dethrow::cast
// The cast keeps the result from being type-dependent.
#define DETHROW_TYPEID(...) (static_cast<const ::dethrow::TypeInfo&>(::dethrow::static_type_id<__VA_ARGS__>()))
#define DETHROW_TYPEID_OF(...)                                                            \
  (static_cast<const ::dethrow::TypeInfo&>(::dethrow::IsDynamic<decltype((__VA_ARGS__))>::value \
                                               ? ::dethrow::object_type_id((__VA_ARGS__))      \
                                               : ::dethrow::static_type_id<decltype((__VA_ARGS__))>()))
#endif

#endif
