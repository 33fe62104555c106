/* A round-robin scheduler for a Cortex-M3 under QEMU, which pre-empts at each tick. It answers to the few calls of
   FreeRTOS and Zephyr that dethrow's headers make. It is also the board's start-up code. */
#include <stddef.h>
#include <stdint.h>

#include "board.h"
#include "scheduler.h"
#include "task.h"
#include "zephyr/kernel.h"

enum { MOST_TASKS = 8, STACK_WORDS = 512, SAVED_WORDS = 16, CYCLES_PER_TICK = 700, MOST_TICKS = 10000 };

struct task {
  uint32_t *stack_pointer;
  void *pointers[configNUM_THREAD_LOCAL_STORAGE_POINTERS], *custom_data;
  uint64_t thread_locals[16];
  _Alignas(8) uint32_t stack[STACK_WORDS];
};

static struct task tasks[MOST_TASKS], *volatile running;
static unsigned task_count, ticks;
volatile unsigned switches;

static void semihost(uint32_t operation, const void *argument) {
  register uint32_t r0 __asm__("r0") = operation;
  register const void *r1 __asm__("r1") = argument;
  __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

void board_puts(const char *text) { semihost(0x04, text); }

void stop(int status) {
  const uint32_t block[2] = {0x20026, (uint32_t)status};
  for (;;) semihost(0x20, block);
}

void abort(void) { stop(134); }
static void fault(void) { stop(139); }

static void yield(void) {
  *(volatile uint32_t *)0xE000ED04 = 1u << 28; /* PendSV */
  __asm__ volatile("dsb; isb" : : : "memory");
}

static void idle(void) {
  for (;;) yield();
}

void add_task(void (*function)(unsigned), unsigned argument) {
  struct task *task = &tasks[task_count++];
  uint32_t *saved = task->stack_pointer = task->stack + STACK_WORDS - SAVED_WORDS;
  saved[8] = argument;
  saved[13] = (uint32_t)idle;
  saved[14] = (uint32_t)function & ~1u;
  saved[15] = 1u << 24; /* Thumb state */
}

void run_tasks(void) {
  static _Alignas(8) uint32_t discarded[SAVED_WORDS];
  volatile uint32_t *const tick = (uint32_t *)0xE000E010;
  __asm__ volatile("msr psp, %0" : : "r"(discarded + SAVED_WORDS));
  tick[1] = CYCLES_PER_TICK;
  tick[0] = 7;
  idle();
}

__attribute__((used)) static uint32_t *next_stack(uint32_t *left) {
  if (running) running->stack_pointer = left;
  running = &tasks[switches++ % task_count];
  return running->stack_pointer;
}

__attribute__((naked)) static void switch_task(void) {
  __asm__("mrs r0, psp\n stmdb r0!, {r4-r11}\n bl next_stack\n ldmia r0!, {r4-r11}\n msr psp, r0\n"
          "mvn lr, #2\n bx lr");
}

static void tick(void) {
  if (++ticks > MOST_TICKS) fault();
  on_tick();
  *(volatile uint32_t *)0xE000ED04 = 1u << 28;
}

extern uint32_t __data_load[], __data_start[], __data_end[], __stack_top[];
int main(void);

void reset(void) {
  for (volatile uint32_t *from = __data_load, *to = __data_start; to < __data_end;) *to++ = *from++;
  stop(main());
}

__attribute__((used, section(".vectors"))) static const struct {
  void *stack;
  void (*handlers[15])(void);
} vectors = {__stack_top, {reset, fault, fault, [13] = switch_task, tick}};

static void *allocate(size_t bytes) {
  static uint64_t heap[512];
  static size_t used;
  const size_t words = (bytes + 7) / 8, start = __atomic_fetch_add(&used, words, __ATOMIC_RELAXED);
  if (k_is_in_isr()) fault();
  return start + words <= sizeof heap / sizeof *heap ? heap + start : NULL;
}

BaseType_t xTaskGetSchedulerState(void) { return running ? taskSCHEDULER_RUNNING : taskSCHEDULER_NOT_STARTED; }
void vTaskDelay(TickType_t ticks) { (void)ticks, yield(); }
void *pvPortMalloc(size_t bytes) { return allocate(bytes); }
void *pvTaskGetThreadLocalStoragePointer(TaskHandle_t task, BaseType_t slot) {
  return (task ? task : running)->pointers[slot];
}
void vTaskSetThreadLocalStoragePointer(TaskHandle_t task, BaseType_t slot, void *value) {
  (task ? task : running)->pointers[slot] = value;
}

bool k_is_in_isr(void) { return *(volatile uint32_t *)0xE000ED04 & 0x1ff; }
bool k_is_pre_kernel(void) { return !running; }
int32_t k_msleep(int32_t milliseconds) { return (void)milliseconds, yield(), 0; }
void *k_malloc(size_t bytes) { return allocate(bytes); }
void *k_calloc(size_t count, size_t bytes) { return allocate(count * bytes); }
void *k_thread_custom_data_get(void) { return running->custom_data; }
void k_thread_custom_data_set(void *value) { running->custom_data = value; }

/* It may change no register but r0. */
__attribute__((used)) static void *thread_locals(void) { return running->thread_locals; }
__attribute__((naked)) void __aeabi_read_tp(void) {
  __asm__("push {r1-r4, ip, lr}\n bl thread_locals\n pop {r1-r4, ip, pc}");
}
