// Macros that mean the same with the emulation and without it.
#ifndef DETHROW_SPELLING_HPP
#define DETHROW_SPELLING_HPP
#pragma GCC system_header

// Translated feature tests take the branches that the native build took.
#define DETHROW_FEATURE 199711L

// Earlier versions wrote these, also in headers that C shares.
#define DETHROW_CPP_EXCEPTIONS 199711L
#define DETHROW_EXCEPTIONS 1
#define DETHROW_CPP_RTTI 199711L
#define DETHROW_RTTI 1

// The text of a macro's argument as it was before translation.
#define DETHROW_QUOTE(...) #__VA_ARGS__
#define DETHROW_SPELLING(...) DETHROW_QUOTE(__VA_ARGS__)
#define DETHROW_ASSERT(text, ...) \
  assert(static_cast<bool>(__VA_ARGS__) || (__assert_fail(text, __FILE__, __LINE__, __PRETTY_FUNCTION__), false))

#endif
