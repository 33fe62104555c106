// Included at the end of libc++'s <string>, whose conversions to numbers are compiled.
#ifndef DETHROW_LIBCXX_STRING_HPP
#define DETHROW_LIBCXX_STRING_HPP
#pragma GCC system_header

#ifndef DETHROW_NATIVE
#include <errno.h>
#include <stdlib.h>

namespace dethrow {
namespace libcxx {

struct Complaints {
  const char *no_number, *too_large;
};

template <class Result, class Char, class Read, class... Radix>
Result to_number(Complaints complaints, Read (*read)(const Char*, Char**, Radix...), const Char* text, size_t* length,
                 Radix... radix) {
  const int earlier_error = errno;
  errno = 0;
  Char* end;
  const Read number = read(text, &end, radix...);
  const bool overflowed = errno == ERANGE;
  errno = earlier_error;
  if (overflowed) std::__throw_out_of_range(complaints.too_large);
  if (end == text) std::__throw_invalid_argument(complaints.no_number);
  if (length) *length = static_cast<size_t>(end - text);
  if (!Same<Result, Read>::value && static_cast<Result>(number) != number)
    std::__throw_out_of_range(complaints.too_large);
  return static_cast<Result>(number);
}

}  // namespace libcxx
}  // namespace dethrow

#define DETHROW_TO_NUMBER(Result, name, read, ...) \
  return ::dethrow::libcxx::to_number<Result>({#name ": no conversion", #name ": out of range"}, &::read, __VA_ARGS__)
#define DETHROW_TO_INTEGER(Text, Result, name, read)                                   \
  inline Result std::name(const std::Text& text, ::dethrow::size_t* length, int radix) { \
    DETHROW_TO_NUMBER(Result, name, read, text.c_str(), length, radix);                \
  }
#define DETHROW_TO_FLOATING(Text, Result, name, read)                       \
  inline Result std::name(const std::Text& text, ::dethrow::size_t* length) { \
    DETHROW_TO_NUMBER(Result, name, read, text.c_str(), length);            \
  }
#define DETHROW_CONVERSIONS(Text, prefix)                            \
  DETHROW_TO_INTEGER(Text, int, stoi, prefix##tol)                   \
  DETHROW_TO_INTEGER(Text, long, stol, prefix##tol)                  \
  DETHROW_TO_INTEGER(Text, unsigned long, stoul, prefix##toul)       \
  DETHROW_TO_INTEGER(Text, long long, stoll, prefix##toll)           \
  DETHROW_TO_INTEGER(Text, unsigned long long, stoull, prefix##toull) \
  DETHROW_TO_FLOATING(Text, float, stof, prefix##tof)                \
  DETHROW_TO_FLOATING(Text, double, stod, prefix##tod)               \
  DETHROW_TO_FLOATING(Text, long double, stold, prefix##told)

DETHROW_CONVERSIONS(string, str)
#if !defined(_LIBCPP_HAS_NO_WIDE_CHARACTERS) && (!defined(_LIBCPP_HAS_WIDE_CHARACTERS) || _LIBCPP_HAS_WIDE_CHARACTERS)
#include <wchar.h>
DETHROW_CONVERSIONS(wstring, wcs)
#endif

#undef DETHROW_CONVERSIONS
#undef DETHROW_TO_FLOATING
#undef DETHROW_TO_INTEGER
#undef DETHROW_TO_NUMBER
#endif

#endif
