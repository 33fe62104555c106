// Each hook of the runtime, as a firmware's configuration header would set it.
#pragma once
#include "board.h"

#ifdef HOOK_ALLOCATOR
inline void* pool_allocate(unsigned bytes) {
  alignas(8) static char pool[200];
  board_puts("allocate\n");
  return bytes <= sizeof pool ? pool : nullptr;
}
#define DETHROW_ALLOCATE(bytes) pool_allocate(bytes)
#define DETHROW_FREE(memory) board_puts("free\n")
#endif

#ifdef HOOK_PRINT
#define DETHROW_PRINT(text) (board_puts("log: "), board_puts(text))
#endif

#ifdef HOOK_CONTEXT
struct dethrow_context* running_context();
#define DETHROW_CONTEXT() running_context()
#endif

#ifdef HOOK_STATICS
#define DETHROW_LOCK_STATICS() board_puts("lock\n")
#define DETHROW_UNLOCK_STATICS() board_puts("unlock\n")
#endif
