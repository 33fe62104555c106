// The size of libc++abi's exception header, which no function of that library reveals.
#ifndef DETHROW_LIBCXXABI_HPP
#define DETHROW_LIBCXXABI_HPP
#pragma GCC system_header

namespace dethrow {

// The state of the handlers, and then the unwinder's own header.
#if defined(__arm__) && !defined(__APPLE__) && !defined(__ARM_DWARF_EH__)
constexpr unsigned words_between_handlers_and_object = 4 + 22;
#elif defined(__SEH__)
constexpr unsigned words_between_handlers_and_object = 6 + 8;
#elif __SIZEOF_POINTER__ == 8
constexpr unsigned words_between_handlers_and_object = 6 + 4;
#else
constexpr unsigned words_between_handlers_and_object = 8 + 8;
#endif

}  // namespace dethrow

#endif
