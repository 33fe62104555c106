// Task 1 pre-empts task 0 on the same stack, as an interrupt would. Neither sees the other's exceptions or handlers.
#include <dethrow/context.h>

#include "say.h"

extern "C" void dethrow_print(const char* text) { board_puts(text); }

static dethrow_context contexts[2];
static unsigned running;

dethrow_context* running_context() { return &contexts[running]; }

static void preempt(void (*task)()) {
  running = 1;
  task();
  running = 0;
}

static void catches() {
  try {
    throw 2u;
  } catch (unsigned code) {
    say("task 1 caught", code);
  }
}

static void does_not_catch() { throw 3u; }

int main() {
  try {
    try {
      throw 1u;
    } catch (...) {
      preempt(catches);
      throw;
    }
  } catch (unsigned code) {
    say("task 0 caught", code);
  }
  try {
    preempt(does_not_catch);
  } catch (...) {
    board_puts("task 0 caught what task 1 threw\n");
  }
}
