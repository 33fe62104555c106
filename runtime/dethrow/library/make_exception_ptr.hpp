// The libraries' own make_exception_ptr builds a native exception, so the overlay calls this first.
#ifndef DETHROW_LIBRARY_MAKE_EXCEPTION_PTR_HPP
#define DETHROW_LIBRARY_MAKE_EXCEPTION_PTR_HPP
#pragma GCC system_header

#if DETHROW_LIBRARY_THROWS
#define DETHROW_HOOK_MAKE_EXCEPTION_PTR(object)
#else
#define DETHROW_HOOK_MAKE_EXCEPTION_PTR(object) return ::dethrow::make_kept(object, &::std::current_exception);

namespace dethrow {

template <class Pointer, class T> Pointer make_kept(T& object, Pointer (*current)()) noexcept {
  DETHROW_TRY { DETHROW_THROW(object); }
  DETHROW_CATCH_TYPE(...) { return current(); }
  DETHROW_END_TRY
}

}  // namespace dethrow
#endif

#endif
