/* What the target can do. config.h turns these facts into the defaults of its switches. */
#ifndef DETHROW_TARGET_H
#define DETHROW_TARGET_H

#if __STDC_HOSTED__ && (defined(__unix__) || defined(__APPLE__) || defined(_WIN32) || defined(__wasi__))
#define DETHROW_TARGET_HAS_SYSTEM 1
#else
#define DETHROW_TARGET_HAS_SYSTEM 0
#endif

/* WebAssembly's standard libraries are built without exceptions. */
#ifdef __wasm__
#define DETHROW_TARGET_UNWINDS 0
#else
#define DETHROW_TARGET_UNWINDS 1
#endif

/* wasm_jump.h supplies what Clang 19 and later call on WASI. The translator poses as the compiler, version included. */
#if defined(__wasm__) && !defined(__EMSCRIPTEN__) && __clang_major__ < 19
#define DETHROW_TARGET_JUMPS 0
#else
#define DETHROW_TARGET_JUMPS 1
#endif

/* Do shared libraries agree on one definition of a variable? */
#ifdef _WIN32
#define DETHROW_TARGET_SHARES_VARIABLES 0
#else
#define DETHROW_TARGET_SHARES_VARIABLES 1
#endif

/* Does type_name.hpp have this processor's instructions? */
#if defined(__x86_64__) || defined(__i386__) || defined(__wasm32__) || \
    (defined(__aarch64__) && !defined(_WIN32)) || (defined(__ELF__) && (defined(__arm__) || defined(__riscv)))
#define DETHROW_TARGET_NAMES_TYPES 1
#else
#define DETHROW_TARGET_NAMES_TYPES 0
#endif

/* Can name_table.hpp list names in a section? AVR could not read it, and has no <typeinfo>. */
#if defined(__ELF__) && !defined(__AVR__) && defined(__cplusplus) && __has_include(<typeinfo>)
#define DETHROW_TARGET_LISTS_NAMES 1
#else
#define DETHROW_TARGET_LISTS_NAMES 0
#endif

/* Does library/compiled_throws.hpp know this target's unwinder and standard library? */
#if defined(__ELF__) && \
    (defined(__i386__) || (defined(__LP64__) && (defined(__x86_64__) || defined(__aarch64__) || defined(__riscv)))) && \
    defined(__cplusplus) && __has_include(<bits/c++config.h>) && !__has_include(<__config>)
#define DETHROW_TARGET_JOINS_UNWINDER 1
#else
#define DETHROW_TARGET_JOINS_UNWINDER 0
#endif

#if defined(__linux__) && __has_include(<gnu/libc-version.h>)
#define DETHROW_TARGET_HAS_GLIBC 1
#else
#define DETHROW_TARGET_HAS_GLIBC 0
#endif

/* Does jump_buffer.hpp know this target's jmp_buf? */
#if DETHROW_TARGET_HAS_GLIBC && (defined(__i386__) || defined(__arm__) || \
                                 (defined(__LP64__) && (defined(__x86_64__) || defined(__aarch64__) || defined(__riscv))))
#define DETHROW_TARGET_READS_JUMPS 1
#else
#define DETHROW_TARGET_READS_JUMPS 0
#endif

/* For an asm label. Mach-O and 32-bit Windows put an underscore before each symbol. */
#define DETHROW_SYMBOL_NAME(name) DETHROW_TEXT_OF(__USER_LABEL_PREFIX__) name
#define DETHROW_TEXT_OF(macro) DETHROW_QUOTED(macro)
#define DETHROW_QUOTED(text) #text

/* One definition of a variable for the whole program, whichever unit, language or shared library comes first. */
#if defined(_WIN32)
#define DETHROW_SHARED __attribute__((selectany))
#elif DETHROW_TARGET_HAS_SYSTEM
#define DETHROW_SHARED __attribute__((weak, visibility("default")))
#else
#define DETHROW_SHARED __attribute__((weak))
#endif

/* A symbol that another shared library may define, and one that only this executable or library sees. */
#ifdef _WIN32
#define DETHROW_VISIBLE
#define DETHROW_HIDDEN
#else
#define DETHROW_VISIBLE __attribute__((visibility("default")))
#define DETHROW_HIDDEN __attribute__((visibility("hidden")))
#endif

/* The calling convention of a member function. */
#if defined(_WIN32) && defined(__i386__)
#define DETHROW_MEMBER_CALL __attribute__((thiscall))
#else
#define DETHROW_MEMBER_CALL
#endif

/* What a compiled destructor returns. WebAssembly checks the type of each indirect call. */
#ifdef __wasm__
#define DETHROW_DESTRUCTOR_RESULT void*
#else
#define DETHROW_DESTRUCTOR_RESULT void
#endif

/* Where the calling function's stack frame ends. WebAssembly has no such address. */
#ifdef __wasm__
#define DETHROW_STACK_END() __builtin_frame_address(0)
#else
#define DETHROW_STACK_END() __builtin_dwarf_cfa()
#endif

#endif
