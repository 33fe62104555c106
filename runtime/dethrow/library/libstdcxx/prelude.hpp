// What libstdc++'s headers must see first.
#ifndef DETHROW_LIBSTDCXX_PRELUDE_HPP
#define DETHROW_LIBSTDCXX_PRELUDE_HPP
#pragma GCC system_header

// The compiled instantiations of these templates would skip their cleanups.
#undef _GLIBCXX_EXTERN_TEMPLATE
#define _GLIBCXX_EXTERN_TEMPLATE 0

#include "facets.hpp"
#include "throws.hpp"

// Every push_back has this try block, although most elements are built and moved without throwing.
#define DETHROW_HOOK_GROW_VECTOR()                                                                          \
  typedef ::dethrow::FrameUnless<::dethrow::Same<pointer, _Tp*>::value && _S_use_relocate() &&              \
                                 noexcept(_Alloc_traits::construct(this->_M_impl, __new_start,              \
                                                                   std::forward<_Args>(__args)...))>        \
      dethrow_jumping;

namespace std {
template <class> class allocator;

namespace __exception_ptr {
class DETHROW_VISIBLE exception_ptr;
}
DETHROW_OURS __exception_ptr::exception_ptr current_exception() noexcept;
DETHROW_OURS DETHROW_NORETURN void rethrow_exception(__exception_ptr::exception_ptr);
}  // namespace std

namespace dethrow {
template <class T> struct HasCleanup<std::allocator<T>, true> : No {};
}

#endif
