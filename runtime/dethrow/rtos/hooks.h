/* The settings that the headers for each RTOS share. They come before the kernel's own headers, which may include
   the standard library and so the runtime. */
#ifndef DETHROW_RTOS_HOOKS_H
#define DETHROW_RTOS_HOOKS_H
#pragma GCC system_header

#ifdef DETHROW_CONFIG_H
#error "this header must come first in every unit: give it to the compiler with -include"
#endif

#ifdef __cplusplus
extern "C" {
#endif
struct dethrow_context* dethrow_task_context(void);
/* It yields null in an interrupt, and if the kernel has no heap. */
void* dethrow_kernel_allocate(__SIZE_TYPE__ bytes);
/* False in an interrupt and before the scheduler starts, where nothing can wait. */
int dethrow_task_is_running(void);
void dethrow_task_sleep(void);
void dethrow_lock_statics(void);
void dethrow_unlock_statics(void);
#ifdef __cplusplus
}
#endif

#define DETHROW_CONTEXT() dethrow_task_context()
#define DETHROW_BORROW(bytes) dethrow_kernel_allocate(bytes)
#ifndef DETHROW_LOCK_STATICS
#define DETHROW_LOCK_STATICS() dethrow_lock_statics()
#define DETHROW_UNLOCK_STATICS() dethrow_unlock_statics()
#endif
#ifndef DETHROW_BLOCKS
#define DETHROW_BLOCKS 12
#endif

#include "../context.h"

#ifdef __cplusplus
extern "C++" {
#include "../port/atomics.hpp"

namespace dethrow {
// A recursive lock that needs no kernel object, so that it works during static initialisation.
struct StaticsLock {
  dethrow_context* owner;
  unsigned depth;
};
DETHROW_SHARED StaticsLock statics_lock;
}  // namespace dethrow
}

extern "C" __attribute__((weak)) void dethrow_lock_statics(void) {
  if (!dethrow_task_is_running()) return;
  for (dethrow_context* const self = DETHROW_CONTEXT();; dethrow_task_sleep()) {
    dethrow_context* owner = nullptr;
    if (dethrow::replace_atomically(dethrow::statics_lock.owner, owner, self) || owner == self) break;
  }
  ++dethrow::statics_lock.depth;
}

extern "C" __attribute__((weak)) void dethrow_unlock_statics(void) {
  dethrow_context* owner = DETHROW_CONTEXT();
  if (dethrow::statics_lock.owner == owner && --dethrow::statics_lock.depth == 0)
    dethrow::replace_atomically<dethrow_context>(dethrow::statics_lock.owner, owner, nullptr);
}
#endif

#endif
