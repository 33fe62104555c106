// std::allocator calls operator new through a builtin, which the optimiser assumes to read no variable. If that call
// throws, the cleanups read plenty, so the stores before it must have been made.
#ifndef DETHROW_BUILTIN_NEW_HPP
#define DETHROW_BUILTIN_NEW_HPP
#pragma GCC system_header

#include "../config.h"

#if defined(__clang__) || __GNUC__ >= 15
namespace dethrow {
DETHROW_INLINE void finish_stores() noexcept { __asm__ volatile("" : : : "memory"); }
}

#define __builtin_operator_new(...) \
  (DETHROW_CONSTANT_EVALUATED ? void() : ::dethrow::finish_stores(), __builtin_operator_new(__VA_ARGS__))
#endif

#endif
