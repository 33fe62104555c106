/* How the runtime's symbols relate to those of other shared libraries and of the C++ ABI. */
#ifndef DETHROW_PORT_LINKAGE_H
#define DETHROW_PORT_LINKAGE_H
#pragma GCC system_header

#include "../config.h"

#if DETHROW_HOSTED && defined(__ELF__)
#define DETHROW_ELF_MODULES 1
#define DETHROW_MODULE_DATA DETHROW_HIDDEN
/* One definition for each executable or shared library. */
#define DETHROW_IN_MODULE __attribute__((weak, visibility("hidden")))
#define DETHROW_ABI_SYMBOL(name) __asm__(name) __attribute__((visibility("default")))
#else
#define DETHROW_ELF_MODULES 0
#define DETHROW_MODULE_DATA
#define DETHROW_IN_MODULE DETHROW_SHARED
#endif

/* Gives the enclosing function our personality routine, which the unwinder calls when a compiled throw gets there.
   It changes the unwind tables, and adds no instruction. Without the colon, GCC would take it to change any memory. */
#if DETHROW_LIBRARY_THROWS && defined(__GCC_HAVE_DWARF2_CFI_ASM) && defined(__cpp_exceptions)
#define DETHROW_MEET_UNWINDER() __asm__(".cfi_personality 0x1b, dethrow_personality_with_exceptions" :)
#elif DETHROW_LIBRARY_THROWS && defined(__GCC_HAVE_DWARF2_CFI_ASM)
#define DETHROW_MEET_UNWINDER() __asm__(".cfi_personality 0x1b, dethrow_personality" :)
#else
#define DETHROW_MEET_UNWINDER() ((void)0)
#endif

#endif
