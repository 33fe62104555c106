/* Every switch of the runtime. Set them alike in all units of a program.
   DETHROW_LIBC_JUMP, DETHROW_CONTEXT() and DETHROW_PRINT(text) take their defaults where they are used. */
#ifndef DETHROW_CONFIG_H
#define DETHROW_CONFIG_H

#ifndef __GNUC__
#error "dethrow's runtime needs GCC or Clang"
#endif

#include "port/target.h"

/* Is there an operating system, with threads and a C library? */
#ifndef DETHROW_HOSTED
#define DETHROW_HOSTED DETHROW_TARGET_HAS_SYSTEM
#endif

/* The C++ ABI keeps exceptions on the heap, and their handlers with each thread. Has the program asked otherwise? */
#if defined(DETHROW_NO_HEAP) || defined(DETHROW_ALLOCATE) || defined(DETHROW_CONTEXT)
#define DETHROW_KEEPS_OWN_STATE 1
#else
#define DETHROW_KEEPS_OWN_STATE 0
#endif

/* Can one task or thread pre-empt another that uses the runtime? */
#if DETHROW_HOSTED || defined(DETHROW_CONTEXT)
#define DETHROW_CONCURRENT 1
#else
#define DETHROW_CONCURRENT 0
#endif

/* Firmware that has not said whether it has a heap lets borrowed_blocks.hpp use one that it links anyway. */
#if !DETHROW_HOSTED && !defined(DETHROW_NO_HEAP) && !defined(DETHROW_ALLOCATE)
#define DETHROW_NO_HEAP
#define DETHROW_MAY_BORROW_HEAP 1
#else
#define DETHROW_MAY_BORROW_HEAP 0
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

/* With no heap, each size of exception that fits no block has this many blocks of its own. */
#ifndef DETHROW_LARGE_BLOCKS
#define DETHROW_LARGE_BLOCKS 2
#endif

/* Firmware that needs many records at once also gets this many bytes, which it cuts to size. */
#if !DETHROW_HOSTED && defined(DETHROW_NO_HEAP)
#define DETHROW_BORROWS_BLOCKS 1
#else
#define DETHROW_BORROWS_BLOCKS 0
#endif
#ifndef DETHROW_RESERVE_BYTES
#define DETHROW_RESERVE_BYTES (96 * __SIZEOF_POINTER__)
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

/* Source that was translated with --terminate-on-bad-alloc lacks the guards for those throws, and needs this. */
#ifndef DETHROW_TERMINATE_ON_BAD_ALLOC
#define DETHROW_TERMINATE_ON_BAD_ALLOC 0
#endif

/* Types carry their mangled names, which identify them across shared libraries and to compiled library code. */
#ifndef DETHROW_TYPE_NAMES
#define DETHROW_TYPE_NAMES (DETHROW_HOSTED && DETHROW_TARGET_NAMES_TYPES)
#endif

/* Firmware has names only if it asks for one. */
#ifndef DETHROW_NAME_TABLE
#define DETHROW_NAME_TABLE (!DETHROW_TYPE_NAMES && !DETHROW_HOSTED && DETHROW_TARGET_LISTS_NAMES)
#endif

/* Compiled code can throw and catch natively. Otherwise the overlay keeps the unwinder out of the program. */
#ifndef DETHROW_UNWINDER
#define DETHROW_UNWINDER (DETHROW_HOSTED && DETHROW_TARGET_UNWINDS)
#endif

/* The runtime takes part in native throws, so that compiled frames run their handlers and destructors. */
#ifndef DETHROW_LIBRARY_THROWS
#define DETHROW_LIBRARY_THROWS                                                                \
  (DETHROW_HOSTED && DETHROW_TYPE_NAMES && DETHROW_UNWINDER && DETHROW_TARGET_JOINS_UNWINDER && \
   !DETHROW_KEEPS_OWN_STATE)
#endif

/* Otherwise it takes over a native throw that has found no handler. */
#define DETHROW_ADOPTS_THROWS (DETHROW_HOSTED && DETHROW_TYPE_NAMES && DETHROW_UNWINDER && !DETHROW_LIBRARY_THROWS)

/* The runtime hears of each longjmp, and forgets the try blocks that it leaves. */
#ifndef DETHROW_WATCHES_LONGJMP
#define DETHROW_WATCHES_LONGJMP (DETHROW_HOSTED && DETHROW_TYPE_NAMES && DETHROW_TARGET_READS_JUMPS)
#endif

#ifdef __has_feature
#define DETHROW_HAS_FEATURE(name) __has_feature(name)
#else
#define DETHROW_HAS_FEATURE(name) 0
#endif

#define DETHROW_INLINE __attribute__((always_inline)) inline
#define DETHROW_COLD __attribute__((cold, noinline))
#define DETHROW_SMALL __attribute__((cold)) /* Optimised for size in any unit. */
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

/* A unit that is not optimised is to be quick to compile. */
#if defined(__OPTIMIZE__) && !DETHROW_FOR_SIZE
#define DETHROW_FOR_SPEED 1
#define DETHROW_HOT __attribute__((hot))
#define DETHROW_COLD_FOR_SPEED DETHROW_COLD
#define DETHROW_INLINE_IF_HOT inline
#else
#define DETHROW_FOR_SPEED 0
#define DETHROW_HOT
#define DETHROW_COLD_FOR_SPEED
#define DETHROW_INLINE_IF_HOT __attribute__((noinline)) inline
#endif

/* GCC inlines a small function before it knows which calls are cold. It counts each of these lines as an instruction. */
#if DETHROW_FOR_SPEED && !defined(__clang__)
#define DETHROW_SEEM_LARGER() __asm__("\n\n\n\n\n\n" :)
#else
#define DETHROW_SEEM_LARGER() ((void)0)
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
