#pragma once

#ifdef __cplusplus
extern "C" {
#endif

extern volatile unsigned switches;
void add_task(void (*function)(unsigned), unsigned argument);
void run_tasks(void);
__attribute__((noreturn)) void stop(int status);
/* The program defines it. It runs in the timer's interrupt. */
void on_tick(void);

#ifdef __cplusplus
}
#endif
