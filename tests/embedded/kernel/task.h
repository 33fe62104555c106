#pragma once
#include "FreeRTOS.h"

#ifdef __cplusplus
extern "C" {
#endif

#define taskSCHEDULER_NOT_STARTED 1
#define taskSCHEDULER_RUNNING 2

typedef struct task *TaskHandle_t;
BaseType_t xTaskGetSchedulerState(void);
void vTaskDelay(TickType_t ticks);
void *pvTaskGetThreadLocalStoragePointer(TaskHandle_t task, BaseType_t slot);
void vTaskSetThreadLocalStoragePointer(TaskHandle_t task, BaseType_t slot, void *value);

#ifdef __cplusplus
}
#endif
