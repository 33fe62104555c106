// Included at the end of <new>. The library's non-throwing operators would let allocation_failure.hpp's throw pass.
#ifndef DETHROW_LIBRARY_NOTHROW_NEW_HPP
#define DETHROW_LIBRARY_NOTHROW_NEW_HPP
#pragma GCC system_header

#if !defined(DETHROW_NATIVE) && DETHROW_HANDLES_NEW && !defined(DETHROW_PROGRAM_REPLACES_NEW)
#ifndef _LIBCPP_VERSION
// libstdc++ has this in one object with get_new_handler, which must stay unlinked.
extern "C++" __attribute__((weak)) const std::nothrow_t std::nothrow = std::nothrow_t();
#endif

// Each is emitted only where it is used, and yields to a replacement in another unit.
#define DETHROW_CATCHING(declarator, call)                \
  __attribute__((weak)) inline void* declarator noexcept { \
    DETHROW_TRY {                                         \
      const ::dethrow::WaitingForNull waiting;            \
      return call;                                        \
    }                                                     \
    DETHROW_CATCH_TYPE(...) { return nullptr; }           \
    DETHROW_END_TRY                                       \
  }

extern "C++" {
DETHROW_CATCHING(operator new(std::size_t size, const std::nothrow_t&), operator new(size))
DETHROW_CATCHING(operator new[](std::size_t size, const std::nothrow_t&), operator new[](size))
#if __cpp_aligned_new
DETHROW_CATCHING(operator new(std::size_t size, std::align_val_t to, const std::nothrow_t&), operator new(size, to))
DETHROW_CATCHING(operator new[](std::size_t size, std::align_val_t to, const std::nothrow_t&), operator new[](size, to))
#endif
}
#undef DETHROW_CATCHING
#endif

#endif
