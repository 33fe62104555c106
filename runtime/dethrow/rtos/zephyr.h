/* A context for each Zephyr thread, and one for interrupts. Give it to every unit with -include. */
#ifndef DETHROW_RTOS_ZEPHYR_H
#define DETHROW_RTOS_ZEPHYR_H
#pragma GCC system_header

#include "hooks.h"

#include <zephyr/kernel.h>

#if !defined(CONFIG_THREAD_LOCAL_STORAGE) && !(defined(CONFIG_THREAD_CUSTOM_DATA) && CONFIG_HEAP_MEM_POOL_SIZE > 0)
#error "dethrow needs CONFIG_THREAD_LOCAL_STORAGE, or else CONFIG_THREAD_CUSTOM_DATA and CONFIG_HEAP_MEM_POOL_SIZE"
#endif
#ifdef CONFIG_USERSPACE
#error "dethrow's blocks are in kernel memory, which threads in user mode cannot reach"
#endif

#ifdef CONFIG_SMP
#define DETHROW_CORES CONFIG_MP_MAX_NUM_CPUS
#define DETHROW_CORE() arch_curr_cpu()->id
#else
#define DETHROW_CORES 1
#define DETHROW_CORE() 0
#endif

#ifdef __cplusplus
extern "C" {
#endif

DETHROW_SHARED struct dethrow_context dethrow_startup_context, dethrow_interrupt_contexts[DETHROW_CORES];
#ifdef CONFIG_THREAD_LOCAL_STORAGE
DETHROW_SHARED __thread struct dethrow_context dethrow_thread_context;
#endif

__attribute__((weak)) void* dethrow_kernel_allocate(__SIZE_TYPE__ bytes) {
#if CONFIG_HEAP_MEM_POOL_SIZE > 0
  if (!k_is_in_isr()) return k_malloc(bytes);
#endif
  return 0;
}

__attribute__((weak)) int dethrow_task_is_running(void) { return !k_is_in_isr() && !k_is_pre_kernel(); }

__attribute__((weak)) void dethrow_task_sleep(void) { k_msleep(1); }

__attribute__((weak)) struct dethrow_context* dethrow_task_context(void) {
  if (k_is_in_isr()) return &dethrow_interrupt_contexts[DETHROW_CORE()];
  if (k_is_pre_kernel()) return &dethrow_startup_context;
#ifdef CONFIG_THREAD_LOCAL_STORAGE
  return &dethrow_thread_context;
#else
  if (!k_thread_custom_data_get()) k_thread_custom_data_set(k_calloc(1, sizeof(struct dethrow_context)));
  if (!k_thread_custom_data_get()) k_panic();
  return (struct dethrow_context*)k_thread_custom_data_get();
#endif
}

#ifdef __cplusplus
}
#endif

#endif
