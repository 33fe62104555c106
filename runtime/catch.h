/* Catch and throw for C and Objective-C, on the C++ runtime's stack. docs/c-and-objective-c.md describes them. */
#ifndef DETHROW_CATCH_H
#define DETHROW_CATCH_H
#pragma GCC system_header

#include "dethrow/c/catch_frames.h"
#include "dethrow/c/protect.h"

typedef dethrow_tag catch_tag;

/* The stack needs no setting up. */
DETHROW_FUNCTION void catch_init(void) {}

/* The body's braces and a parenthesis of the macro make a statement expression, which Clang warns of. */
#ifdef __clang__
#define DETHROW_ALLOW_SPLIT_TOKENS _Pragma("clang diagnostic ignored \"-Wcompound-token-split-by-macro\"")
#else
#define DETHROW_ALLOW_SPLIT_TOKENS
#endif

#define CATCH(tag_address, ...)                                                                \
  __extension__({                                                                              \
    struct dethrow_catch dethrow_catching __attribute__((cleanup(dethrow_leave_catch)));       \
    dethrow_enter_catch(&dethrow_catching, tag_address);                                       \
    _Pragma("GCC diagnostic push") DETHROW_ALLOW_SPLIT_TOKENS                                  \
    if (!DETHROW_SETJMP(dethrow_catching.buffer)) dethrow_catching.value = (int)(__VA_ARGS__); \
    _Pragma("GCC diagnostic pop")                                                              \
    dethrow_value_of(&dethrow_catching);                                                       \
  })

#define THROW(tag, value) dethrow_throw_to(tag, value)

/* A throw jumps back here for the cleanup, and then goes on. A nested function would need an executable stack. */
#define PROTECT(body, ...)                                                                          \
  __extension__({                                                                                   \
    struct dethrow_protect_block dethrow_protected __attribute__((cleanup(dethrow_leave_block)));   \
    dethrow_enter_block(&dethrow_protected);                                                        \
    if (!DETHROW_SETJMP(dethrow_protected.buffer)) {                                                \
      body;                                                                                         \
      dethrow_leave_block(&dethrow_protected);                                                      \
    }                                                                                               \
    { __VA_ARGS__; }                                                                                \
    dethrow_after_cleanup(&dethrow_protected);                                                      \
  })

#define DETHROW_PROTECT_BY_CALL(body, plain, with_argument, argument)                           \
  __extension__({                                                                               \
    struct dethrow_protect_call dethrow_protected __attribute__((cleanup(dethrow_leave_call))); \
    dethrow_enter_call(&dethrow_protected, plain, with_argument, argument);                     \
    body;                                                                                       \
    dethrow_no_value();                                                                         \
  })
#define PROTECT0(body, function) DETHROW_PROTECT_BY_CALL(body, function, 0, 0)
#define PROTECT1(body, function, argument) DETHROW_PROTECT_BY_CALL(body, 0, function, (void*)(argument))

#ifdef __OBJC__
#include "dethrow/c/objc_interface.h"
#endif

#endif

#if defined(__OBJC__) && defined(DETHROW_OBJC_IMPLEMENTATION)
#include "dethrow/c/objc_implementation.h"
#endif
