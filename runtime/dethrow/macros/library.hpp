// What stands in for parts of the standard library.
#ifndef DETHROW_MACROS_LIBRARY_HPP
#define DETHROW_MACROS_LIBRARY_HPP
#pragma GCC system_header

#ifdef DETHROW_NATIVE
#define DETHROW_NOTHROW_OPERATOR(name)
#define DETHROW_RUN_ONCE __gthread_once

#else
// The library's non-throwing operators catch natively, so they would miss what a replaced operator new throws.
#define DETHROW_NOTHROW_OPERATOR(name)                                                    \
  __attribute__((weak)) void* operator name(::dethrow::size_t size, const ::std::nothrow_t&) noexcept { \
    DETHROW_TRY { return operator name(size); }                                           \
    DETHROW_CATCH_TYPE(...) { return nullptr; }                                           \
    DETHROW_END_TRY                                                                       \
  }

// std::call_once calls this in place of the C library's function, which a jump would leave locked.
#define DETHROW_RUN_ONCE ::dethrow::run_once

namespace std {
struct nothrow_t;
}
#endif

#endif
