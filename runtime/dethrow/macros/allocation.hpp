// New-expressions and delete-expressions. What follows the type is the rest of the expression: bounds and initializer.
#ifndef DETHROW_MACROS_ALLOCATION_HPP
#define DETHROW_MACROS_ALLOCATION_HPP
#pragma GCC system_header

// The source of the memory is `usual` or `global`, for `new` and `::new`, or either after `constexpr_`; or it is
// `address` or `global_address`, for the placement that allocates nothing, with `((whole type), pointer)`.
#define DETHROW_NEW_FROM(source, placement, Type, ...) DETHROW_NEW_FROM_##source(placement, Type, __VA_ARGS__)
#define DETHROW_NEW_FROM_address(...) DETHROW_NEW_AT(new, __VA_ARGS__)
#define DETHROW_NEW_FROM_global_address(...) DETHROW_NEW_AT(::new, __VA_ARGS__)

#define DETHROW_DELETE(what, ...) DETHROW_DELETE_##what(__VA_ARGS__)
#define DETHROW_DELETE_object(...) DETHROW_DELETE_WITH(delete, false, No, __VA_ARGS__)
#define DETHROW_DELETE_array(...) DETHROW_DELETE_WITH(delete[], false, Yes, __VA_ARGS__)
#define DETHROW_DELETE_global_object(...) DETHROW_DELETE_WITH(::delete, true, No, __VA_ARGS__)
#define DETHROW_DELETE_global_array(...) DETHROW_DELETE_WITH(::delete[], true, Yes, __VA_ARGS__)

#if defined(DETHROW_NATIVE) || __cpp_constexpr >= 201907L
#define DETHROW_IF_ANY(...) __VA_OPT__((__VA_ARGS__))
#define DETHROW_PLAIN_NEW(keyword, placement, Type, ...) \
  (keyword DETHROW_IF_ANY placement DETHROW_UNWRAP Type __VA_ARGS__)
#endif

#ifdef DETHROW_NATIVE
#define DETHROW_NEW(Type, ...) DETHROW_PLAIN_NEW(new, (), Type, __VA_ARGS__)
#define DETHROW_NEW_FROM_usual(...) DETHROW_PLAIN_NEW(new, __VA_ARGS__)
#define DETHROW_NEW_FROM_global(...) DETHROW_PLAIN_NEW(::new, __VA_ARGS__)
#define DETHROW_NEW_FROM_constexpr_usual(...) DETHROW_PLAIN_NEW(new, __VA_ARGS__)
#define DETHROW_NEW_FROM_constexpr_global(...) DETHROW_PLAIN_NEW(::new, __VA_ARGS__)
#define DETHROW_NEW_AT(keyword, placement, ...) DETHROW_PLAIN_NEW(keyword, (DETHROW_FILLING_AT placement), __VA_ARGS__)
#define DETHROW_FILLING_AT(Type, ...) __VA_ARGS__
#define DETHROW_DELETE_WITH(keyword, is_global, Array, ...) (keyword __VA_ARGS__)

#else
#define DETHROW_NEW_WITH(allocation, Type, ...) \
  ::dethrow::finish_allocation(::new (allocation) DETHROW_UNWRAP Type __VA_ARGS__)
#define DETHROW_NEW(Type, ...) DETHROW_NEW_WITH(::dethrow::allocation<DETHROW_UNWRAP Type>(), Type, __VA_ARGS__)
#define DETHROW_NEW_FROM_usual(placement, Type, ...) \
  DETHROW_NEW_WITH((::dethrow::allocation<DETHROW_UNWRAP Type> placement), Type, __VA_ARGS__)
#define DETHROW_NEW_FROM_global(placement, Type, ...) \
  DETHROW_NEW_WITH((::dethrow::global_allocation<DETHROW_UNWRAP Type> placement), Type, __VA_ARGS__)
#define DETHROW_NEW_FROM_constexpr_usual(...) \
  (DETHROW_CONSTANT_EVALUATED ? DETHROW_PLAIN_NEW(new, __VA_ARGS__) : DETHROW_NEW_FROM_usual(__VA_ARGS__))
#define DETHROW_NEW_FROM_constexpr_global(...) \
  (DETHROW_CONSTANT_EVALUATED ? DETHROW_PLAIN_NEW(::new, __VA_ARGS__) : DETHROW_NEW_FROM_global(__VA_ARGS__))
#define DETHROW_NEW_AT(keyword, placement, Type, ...) \
  (DETHROW_FILLED placement(keyword(DETHROW_FILLING_AT placement) DETHROW_UNWRAP Type __VA_ARGS__))
#define DETHROW_FILLING_AT(Type, ...) ::dethrow::filling_at<DETHROW_UNWRAP Type>(__VA_ARGS__)
#define DETHROW_FILLED(Type, ...) ::dethrow::filled<DETHROW_UNWRAP Type>
#define DETHROW_DELETE_WITH(keyword, is_global, Array, ...) \
  (keyword ::dethrow::deleting<is_global, ::dethrow::Array>(__VA_ARGS__), ::dethrow::finish_deletion())
#endif

#endif
