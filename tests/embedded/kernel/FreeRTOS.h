/* As much of FreeRTOS's interface as scheduler.c has. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#define configNUM_THREAD_LOCAL_STORAGE_POINTERS 2
#define configSUPPORT_DYNAMIC_ALLOCATION 1
#define configASSERT(condition) ((condition) ? (void)0 : __builtin_trap())
#define INCLUDE_xTaskGetSchedulerState 1

typedef long BaseType_t;
typedef uint32_t TickType_t;

#ifdef __cplusplus
extern "C"
#endif
void *pvPortMalloc(size_t bytes);
