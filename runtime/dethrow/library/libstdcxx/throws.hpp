// libstdc++'s headers throw by calling compiled functions. These take their place, and need no unwinder.
#ifndef DETHROW_LIBSTDCXX_THROWS_HPP
#define DETHROW_LIBSTDCXX_THROWS_HPP
#pragma GCC system_header

#include "../standard_errors.hpp"

#pragma GCC visibility push(default)
namespace std {
class bad_array_new_length;
class bad_cast;
class bad_function_call;
class domain_error;
class invalid_argument;
class length_error;
class logic_error;
class out_of_range;
class overflow_error;
class range_error;
class runtime_error;
class system_error;
class underflow_error;
}  // namespace std
#pragma GCC visibility pop

DETHROW_STANDARD_ERROR(20, bad_array_new_length, bad_alloc)
DETHROW_STANDARD_ERROR(8, bad_cast, exception)
DETHROW_STANDARD_ERROR(17, bad_function_call, exception)
DETHROW_STANDARD_ERROR(11, logic_error, exception)
DETHROW_STANDARD_ERROR(12, domain_error, logic_error)
DETHROW_STANDARD_ERROR(16, invalid_argument, logic_error)
DETHROW_STANDARD_ERROR(12, length_error, logic_error)
DETHROW_STANDARD_ERROR(12, out_of_range, logic_error)
DETHROW_STANDARD_ERROR(13, runtime_error, exception)
DETHROW_STANDARD_ERROR(14, overflow_error, runtime_error)
DETHROW_STANDARD_ERROR(11, range_error, runtime_error)
DETHROW_STANDARD_ERROR(15, underflow_error, runtime_error)
DETHROW_STANDARD_ERROR(12, system_error, runtime_error)

namespace dethrow {

#define DETHROW_COMPILED(name) __asm__(DETHROW_SYMBOL_NAME(name)) DETHROW_VISIBLE
// logic_error and runtime_error have one layout, so the first's constructor makes the message of either.
struct WithMessage {
  const void* vptr;
  const char* message;
  void construct(const char* text) DETHROW_COMPILED("_ZNSt11logic_errorC2EPKc");
};

namespace system {
const void* generic_category() DETHROW_COMPILED("_ZNSt3_V216generic_categoryEv");
char* describe_error(int number) DETHROW_COMPILED("strerror");
}  // namespace system
#undef DETHROW_COMPILED

template <class T> DETHROW_NORETURN DETHROW_INLINE void raise_with_message(const char* text) {
  WithMessage object;
  object.construct(text);
  raise_standard<T>(object);
}

struct WithErrorCode : WithMessage {
  int value;
  const void* category;
};

// The library's formats have only %s and %zu. printf would be most of a small firmware, and of the time of a throw.
struct RangeMessage {
  char text[256];
  size_t length = 0;

  void add(char letter) {
    if (length + 1 < sizeof text) text[length++] = letter;
  }
  DETHROW_COLD void add_number(size_t number) {
    if (number >= 10) add_number(number / 10);
    add(static_cast<char>('0' + number % 10));
  }
  DETHROW_COLD void add_text(const char* more, size_t count) {
    if (count >= sizeof text - length) count = sizeof text - length - 1;
    __builtin_memcpy(text + length, more, count);
    length += count;
  }

  DETHROW_COLD RangeMessage(const char* format, __builtin_va_list values) {
    while (const char* percent = __builtin_strchr(format, '%')) {
      add_text(format, static_cast<size_t>(percent - format));
      if (percent[1] == 's') {
        const char* const argument = __builtin_va_arg(values, const char*);
        add_text(argument, __builtin_strlen(argument));
        format = percent + 2;
      } else if (percent[1] == 'z' && percent[2] == 'u') {
        add_number(__builtin_va_arg(values, size_t));
        format = percent + 3;
      } else {
        add('%');
        format = percent + 1 + (percent[1] == '%');
      }
    }
    add_text(format, __builtin_strlen(format));
    text[length] = '\0';
  }
};

}  // namespace dethrow

#define DETHROW_THROWER DETHROW_NORETURN DETHROW_COLD DETHROW_OURS void

namespace std {
DETHROW_THROWER __throw_bad_alloc() { ::dethrow::raise_standard<bad_alloc>(); }
DETHROW_THROWER __throw_bad_array_new_length() { ::dethrow::raise_standard<bad_array_new_length>(); }
DETHROW_THROWER __throw_bad_cast() { ::dethrow::raise_standard<bad_cast>(); }
DETHROW_THROWER __throw_bad_function_call() { ::dethrow::raise_standard<bad_function_call>(); }
DETHROW_THROWER __throw_logic_error(const char* text) { ::dethrow::raise_with_message<logic_error>(text); }
DETHROW_THROWER __throw_domain_error(const char* text) { ::dethrow::raise_with_message<domain_error>(text); }
DETHROW_THROWER __throw_invalid_argument(const char* text) { ::dethrow::raise_with_message<invalid_argument>(text); }
DETHROW_THROWER __throw_length_error(const char* text) { ::dethrow::raise_with_message<length_error>(text); }
DETHROW_THROWER __throw_out_of_range(const char* text) { ::dethrow::raise_with_message<out_of_range>(text); }
DETHROW_THROWER __throw_runtime_error(const char* text) { ::dethrow::raise_with_message<runtime_error>(text); }
DETHROW_THROWER __throw_overflow_error(const char* text) { ::dethrow::raise_with_message<overflow_error>(text); }
DETHROW_THROWER __throw_range_error(const char* text) { ::dethrow::raise_with_message<range_error>(text); }
DETHROW_THROWER __throw_underflow_error(const char* text) { ::dethrow::raise_with_message<underflow_error>(text); }

DETHROW_THROWER __throw_out_of_range_fmt(const char* format, ...) {
  __builtin_va_list values;
  __builtin_va_start(values, format);
  const ::dethrow::RangeMessage message(format, values);
  __builtin_va_end(values);
  __throw_out_of_range(message.text);
}

DETHROW_THROWER __throw_system_error(int number) {
  ::dethrow::WithErrorCode object;
  object.construct(::dethrow::system::describe_error(number));
  object.value = number;
  object.category = ::dethrow::system::generic_category();
  ::dethrow::raise_standard<system_error>(object);
}

// The headers that call these define their classes, and then the functions.
DETHROW_THROWER __throw_future_error(int);
// The compiled function throws a private heir of ios_base::failure, so it stays where its throw can be caught exactly.
#define DETHROW_THROWS_IOS_FAILURE (!DETHROW_LIBRARY_THROWS && _GLIBCXX_USE_CXX11_ABI)
#if DETHROW_THROWS_IOS_FAILURE
DETHROW_THROWER __throw_ios_failure(const char*);
DETHROW_THROWER __throw_ios_failure(const char*, int);
#endif
}  // namespace std

#endif
