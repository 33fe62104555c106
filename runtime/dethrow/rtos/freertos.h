/* A context for each FreeRTOS task, and one for interrupts. Give it to every unit with -include. */
#ifndef DETHROW_RTOS_FREERTOS_H
#define DETHROW_RTOS_FREERTOS_H
#pragma GCC system_header

#include "hooks.h"

#if __has_include(<freertos/FreeRTOS.h>)
#include <freertos/FreeRTOS.h>
#include <freertos/task.h>
#else
#include <FreeRTOS.h>
#include <task.h>
#endif

#include "../port/interrupts.h"

#if !defined(DETHROW_IN_INTERRUPT) && defined(ESP_PLATFORM)
#define DETHROW_IN_INTERRUPT() xPortInIsrContext()
#elif !defined(DETHROW_IN_INTERRUPT)
#define DETHROW_IN_INTERRUPT() xPortIsInsideInterrupt()
#endif

/* Which of a task's thread-local pointers leads to its context. */
#ifndef DETHROW_FREERTOS_SLOT
#define DETHROW_FREERTOS_SLOT (configNUM_THREAD_LOCAL_STORAGE_POINTERS - 1)
#endif
#if DETHROW_FREERTOS_SLOT < 0 || DETHROW_FREERTOS_SLOT >= configNUM_THREAD_LOCAL_STORAGE_POINTERS
#error "dethrow needs a thread-local pointer: raise configNUM_THREAD_LOCAL_STORAGE_POINTERS in FreeRTOSConfig.h"
#endif
#if !INCLUDE_xTaskGetSchedulerState && !configUSE_TIMERS
#error "dethrow needs INCLUDE_xTaskGetSchedulerState in FreeRTOSConfig.h"
#endif

#if defined(configNUMBER_OF_CORES) && configNUMBER_OF_CORES > 1
#define DETHROW_CORES configNUMBER_OF_CORES
#define DETHROW_CORE() portGET_CORE_ID()
#else
#define DETHROW_CORES 1
#define DETHROW_CORE() 0
#endif

#ifdef __cplusplus
extern "C" {
#endif

DETHROW_SHARED struct dethrow_context dethrow_startup_context, dethrow_interrupt_contexts[DETHROW_CORES];

__attribute__((weak)) void* dethrow_kernel_allocate(__SIZE_TYPE__ bytes) {
#if !defined(configSUPPORT_DYNAMIC_ALLOCATION) || configSUPPORT_DYNAMIC_ALLOCATION
  if (!DETHROW_IN_INTERRUPT()) return pvPortMalloc(bytes);
#endif
  return 0;
}

__attribute__((weak)) int dethrow_task_is_running(void) {
  return !DETHROW_IN_INTERRUPT() && xTaskGetSchedulerState() == taskSCHEDULER_RUNNING;
}

__attribute__((weak)) void dethrow_task_sleep(void) { vTaskDelay(1); }

/* With no heap, each task must be given a zeroed context before it runs translated code. Null is the calling task. */
DETHROW_FUNCTION void dethrow_freertos_attach(TaskHandle_t task, struct dethrow_context* context) {
  vTaskSetThreadLocalStoragePointer(task, DETHROW_FREERTOS_SLOT, context);
}

/* Takes back the context of a task that is being deleted. One that was not attached is for vPortFree. */
DETHROW_FUNCTION void* dethrow_freertos_detach(TaskHandle_t task) {
  void* context = pvTaskGetThreadLocalStoragePointer(task, DETHROW_FREERTOS_SLOT);
  vTaskSetThreadLocalStoragePointer(task, DETHROW_FREERTOS_SLOT, 0);
  return context;
}

__attribute__((weak)) struct dethrow_context* dethrow_task_context(void) {
  struct dethrow_context* context;
  if (DETHROW_IN_INTERRUPT()) return &dethrow_interrupt_contexts[DETHROW_CORE()];
  if (xTaskGetSchedulerState() == taskSCHEDULER_NOT_STARTED) return &dethrow_startup_context;
  context = (struct dethrow_context*)pvTaskGetThreadLocalStoragePointer(0, DETHROW_FREERTOS_SLOT);
  if (DETHROW_LIKELY(context)) return context;
  context = (struct dethrow_context*)dethrow_kernel_allocate(sizeof *context);
  configASSERT(context);
  if (!context) __builtin_abort();
  __builtin_memset(context, 0, sizeof *context);
  dethrow_freertos_attach(0, context);
  return context;
}

#ifdef __cplusplus
}
#endif

#endif
