// The exceptions that end the program under DETHROW_TERMINATE_ON_BAD_ALLOC. exception.hpp includes it.
#ifndef DETHROW_FATAL_EXCEPTIONS_HPP
#define DETHROW_FATAL_EXCEPTIONS_HPP
#pragma GCC system_header

#if DETHROW_TERMINATE_ON_BAD_ALLOC
#pragma GCC visibility push(default)
namespace std {
class bad_alloc;
class length_error;
}  // namespace std
#pragma GCC visibility pop
#endif

namespace dethrow {

#if DETHROW_TERMINATE_ON_BAD_ALLOC
template <class T> struct IsFatal : Bool<__is_base_of(std::bad_alloc, T) || __is_base_of(std::length_error, T)> {};
#else
template <class T> struct IsFatal : No {};
#endif

// The same of an exception that compiled code has thrown.
#if DETHROW_TERMINATE_ON_BAD_ALLOC && DETHROW_TYPE_NAMES
extern const Type compiled_bad_alloc __asm__(DETHROW_SYMBOL_NAME("_ZTISt9bad_alloc")) DETHROW_VISIBLE;
extern const Type compiled_length_error __asm__(DETHROW_SYMBOL_NAME("_ZTISt12length_error")) DETHROW_VISIBLE;

DETHROW_COLD inline bool is_fatal(const Exception* exception) {
  const Dynamic thrown = thrown_by(exception);
  return thrown.type && (find_in(thrown, &compiled_bad_alloc) || find_in(thrown, &compiled_length_error));
}
#else
DETHROW_INLINE bool is_fatal(const Exception*) { return false; }
#endif

}  // namespace dethrow

#endif
