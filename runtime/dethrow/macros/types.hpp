// dynamic_cast and typeid.
#ifndef DETHROW_MACROS_TYPES_HPP
#define DETHROW_MACROS_TYPES_HPP
#pragma GCC system_header

#ifdef DETHROW_NATIVE
#define DETHROW_DYNAMIC_CAST dynamic_cast
#define DETHROW_TYPEID(...) typeid(__VA_ARGS__)
#define DETHROW_TYPEID_EITHER(T, ...) __VA_ARGS__
#define DETHROW_TYPEID_OF(...) typeid(__VA_ARGS__)
#define DETHROW_TYPEID_OF_POINTEE(...) typeid(*(__VA_ARGS__))

#else
#define DETHROW_DYNAMIC_CAST ::dethrow::cast
#define DETHROW_TYPEID(...) (::dethrow::static_type_id<__VA_ARGS__>())
#define DETHROW_TYPEID_EITHER(T, ...) \
  (::dethrow::IsDynamic<T>::value ? __VA_ARGS__ : ::dethrow::static_type_id<T>())
#define DETHROW_TYPEID_OF(...) DETHROW_TYPEID_EITHER(decltype((__VA_ARGS__)), ::dethrow::object_type_id(__VA_ARGS__))
#define DETHROW_TYPEID_OF_POINTEE(...) \
  DETHROW_TYPEID_EITHER(decltype(*(__VA_ARGS__)), ::dethrow::pointee_type_id((__VA_ARGS__), ::dethrow::Rank<1>()))
#endif

#endif
