// What libc++'s headers must see first.
#ifndef DETHROW_LIBCXX_PRELUDE_HPP
#define DETHROW_LIBCXX_PRELUDE_HPP
#pragma GCC system_header

namespace std {
class DETHROW_VISIBLE exception_ptr;
DETHROW_OURS exception_ptr current_exception() noexcept;
[[noreturn]] DETHROW_OURS void rethrow_exception(exception_ptr);
}  // namespace std

// The compiled function that finds a facet would abort.
#define DETHROW_HOOK_USE_FACET(Facet, where) \
  if (!DETHROW_UNWINDER && !std::has_facet<Facet>(where)) ::dethrow::raise_bad_cast<Facet>();

#endif
