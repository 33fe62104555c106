// New-expressions. What follows the type is the rest of the expression: bounds and initializer.
#ifndef DETHROW_MACROS_ALLOCATION_HPP
#define DETHROW_MACROS_ALLOCATION_HPP
#pragma GCC system_header

#ifdef DETHROW_NATIVE
#define DETHROW_IF_ANY(...) __VA_OPT__((__VA_ARGS__))
#define DETHROW_NEW_WITH(operator_and_placement, Type, ...) (operator_and_placement DETHROW_UNWRAP Type __VA_ARGS__)
#define DETHROW_NEW(Type, ...) DETHROW_NEW_WITH(new, Type, __VA_ARGS__)
#define DETHROW_PLACED_NEW(placement, Type, ...) DETHROW_NEW_WITH(new DETHROW_IF_ANY placement, Type, __VA_ARGS__)
#define DETHROW_GLOBAL_NEW(placement, Type, ...) DETHROW_NEW_WITH(::new DETHROW_IF_ANY placement, Type, __VA_ARGS__)
#define DETHROW_FILLING_AT(Type, ...) __VA_ARGS__
#define DETHROW_ADOPT(count, ...) __VA_ARGS__

#else
#define DETHROW_NEW_WITH(allocation, Type, ...) \
  ::dethrow::finish_allocation(::new (allocation) DETHROW_UNWRAP Type __VA_ARGS__)
#define DETHROW_NEW(Type, ...) DETHROW_NEW_WITH(::dethrow::allocation<DETHROW_UNWRAP Type>(), Type, __VA_ARGS__)
#define DETHROW_PLACED_NEW(placement, Type, ...) \
  DETHROW_NEW_WITH((::dethrow::allocation<DETHROW_UNWRAP Type> placement), Type, __VA_ARGS__)
#define DETHROW_GLOBAL_NEW(placement, Type, ...) \
  DETHROW_NEW_WITH((::dethrow::global_allocation<DETHROW_UNWRAP Type> placement), Type, __VA_ARGS__)
#define DETHROW_FILLING_AT(Type, ...) ::dethrow::filling_at<DETHROW_UNWRAP Type>(__VA_ARGS__)
#define DETHROW_ADOPT(count, ...) ::dethrow::adopt_elements(count, __VA_ARGS__)
#endif

#endif
