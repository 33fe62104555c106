/* As much of Zephyr's interface as scheduler.c has. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CONFIG_HEAP_MEM_POOL_SIZE 4096
#define k_panic() __builtin_trap()

#ifdef __cplusplus
extern "C" {
#endif

bool k_is_in_isr(void);
bool k_is_pre_kernel(void);
int32_t k_msleep(int32_t milliseconds);
void *k_malloc(size_t bytes);
void *k_calloc(size_t count, size_t bytes);
void *k_thread_custom_data_get(void);
void k_thread_custom_data_set(void *value);

#ifdef __cplusplus
}
#endif
