// Each mode defines one symbol in a way that the linker cannot merge with the other's. Its name is the message.
#ifndef DETHROW_MODE_HPP
#define DETHROW_MODE_HPP
#pragma GCC system_header

#include "config.h"

#if DETHROW_HOSTED && defined(__ELF__)
// Being hidden, it lets a shared library differ from its caller, with a boundary between them.
extern "C" {
__attribute__((weak, visibility("hidden")))
#ifdef DETHROW_NATIVE
__thread
#endif
char DETHROW_NATIVE_and_emulated_objects_cannot_be_linked_together;
}

#elif defined(__ELF__)
// The linker keeps one group of each name. The section is not loaded.
#define DETHROW_CLAIM_MODE(mode, symbol)                                                                     \
  __asm__(".ifndef .L" mode "\n.pushsection .dethrow_mode,\"G\",\"progbits\"," mode ",comdat\n.L" mode ":\n" \
          ".globl " symbol "\n" symbol ":\n.popsection\n.endif")
#ifdef DETHROW_NATIVE
DETHROW_CLAIM_MODE("dethrow_native", "DETHROW_NATIVE_and_emulated_objects_cannot_be_linked_together");
#else
DETHROW_CLAIM_MODE("dethrow_emulated", "DETHROW_NATIVE_and_emulated_objects_cannot_be_linked_together");
#endif
#undef DETHROW_CLAIM_MODE
#endif

#endif
