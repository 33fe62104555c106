/* Every switch of the runtime. Set them alike in all units of a program.
   DETHROW_LIBC_JUMP, DETHROW_CONTEXT() and DETHROW_PRINT(text) take their defaults where they are used. */
#ifndef DETHROW_CONFIG_H
#define DETHROW_CONFIG_H

#ifndef __GNUC__
#error "dethrow's runtime needs GCC or Clang"
#endif

/* Is there an operating system, with threads and a C library? */
#ifndef DETHROW_HOSTED
#if __STDC_HOSTED__ && (defined(__unix__) || defined(__APPLE__))
#define DETHROW_HOSTED 1
#else
#define DETHROW_HOSTED 0
#endif
#endif

#if !DETHROW_HOSTED && !defined(DETHROW_NO_HEAP) && !defined(DETHROW_ALLOCATE)
#define DETHROW_NO_HEAP
#endif

/* Static storage for live exceptions and the runtime's other records: this many blocks of this size. */
#ifndef DETHROW_BLOCKS
#define DETHROW_BLOCKS (DETHROW_HOSTED ? 32 : 4)
#endif
#ifndef DETHROW_BLOCK_BYTES
#define DETHROW_BLOCK_BYTES (DETHROW_HOSTED ? 320 : 20 * __SIZEOF_POINTER__)
#endif
#if DETHROW_BLOCKS < 1
#error "DETHROW_BLOCKS must be at least 1"
#endif

/* Where a record goes that fits no free block. */
#if defined(DETHROW_ALLOCATE) != defined(DETHROW_FREE)
#error "define both DETHROW_ALLOCATE(bytes) and DETHROW_FREE(memory), or neither"
#elif defined(DETHROW_ALLOCATE) && defined(DETHROW_NO_HEAP)
#error "DETHROW_NO_HEAP forbids DETHROW_ALLOCATE"
#elif !defined(DETHROW_ALLOCATE) && !defined(DETHROW_NO_HEAP)
#define DETHROW_ALLOCATE(bytes) __builtin_malloc(bytes)
#define DETHROW_FREE(memory) __builtin_free(memory)
#endif

/* With no operating system, the runtime supplies the guards of function-local statics. Tasks need a recursive lock. */
#ifndef DETHROW_STATIC_GUARDS
#define DETHROW_STATIC_GUARDS 1
#endif
#if defined(DETHROW_LOCK_STATICS) != defined(DETHROW_UNLOCK_STATICS)
#error "define both DETHROW_LOCK_STATICS() and DETHROW_UNLOCK_STATICS(), or neither"
#endif

/* Types carry their mangled names, which identify them across shared libraries and to compiled library code. */
#ifndef DETHROW_TYPE_NAMES
#if DETHROW_HOSTED && defined(__ELF__) && defined(__LP64__) && (defined(__x86_64__) || defined(__aarch64__))
#define DETHROW_TYPE_NAMES 1
#else
#define DETHROW_TYPE_NAMES 0
#endif
#endif

/* What the compiled part of libstdc++ throws can be caught. */
#ifndef DETHROW_LIBRARY_THROWS
#if DETHROW_TYPE_NAMES && defined(__cplusplus) && __has_include(<bits/c++config.h>)
#define DETHROW_LIBRARY_THROWS 1
#else
#define DETHROW_LIBRARY_THROWS 0
#endif
#endif

#ifdef __has_feature
#define DETHROW_HAS_FEATURE(name) __has_feature(name)
#else
#define DETHROW_HAS_FEATURE(name) 0
#endif

#define DETHROW_INLINE __attribute__((always_inline)) inline
#define DETHROW_COLD __attribute__((cold, noinline))
#define DETHROW_NORETURN __attribute__((noreturn))
#define DETHROW_UNUSED __attribute__((unused))
#define DETHROW_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define DETHROW_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* For a few instructions that many places need: inline, unless the unit is built for size. */
#ifdef __OPTIMIZE_SIZE__
#define DETHROW_FOR_SIZE 1
#define DETHROW_INLINE_FOR_SPEED __attribute__((noinline)) inline
#else
#define DETHROW_FOR_SIZE 0
#define DETHROW_INLINE_FOR_SPEED DETHROW_INLINE
#endif

/* One definition for the whole program, whichever unit, language or shared library comes first. */
#if DETHROW_HOSTED
#define DETHROW_SHARED __attribute__((weak, visibility("default")))
#else
#define DETHROW_SHARED __attribute__((weak))
#endif

#ifdef __cplusplus
#if __cplusplus < 201103L
#error "dethrow's runtime needs C++11 or later"
#endif

#if defined(__clang__) || __GNUC__ >= 9
#define DETHROW_CONSTANT_EVALUATED __builtin_is_constant_evaluated()
#define DETHROW_NO_ADDRESS [[__no_unique_address__]]
#else
#define DETHROW_CONSTANT_EVALUATED false
#define DETHROW_NO_ADDRESS
#endif

#if __cplusplus >= 201402L && (defined(__clang__) || __GNUC__ >= 9)
#define DETHROW_CONSTEXPR14 constexpr
#else
#define DETHROW_CONSTEXPR14
#endif

#if __cpp_constexpr >= 201907L
#define DETHROW_CONSTEXPR20 constexpr
#else
#define DETHROW_CONSTEXPR20
#endif
#endif

#endif
