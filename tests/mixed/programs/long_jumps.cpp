// After a longjmp over translated frames, a throw finds the handlers that are still there, and no others.
#include <setjmp.h>
#include <signal.h>
#include <pthread.h>
#include <stdio.h>

extern "C" void script_error();
extern "C" int script_protect(void (*)());

namespace {

struct Note {
  const char* text;
  ~Note() { printf("~%s\n", text); }
};

[[gnu::noinline]] void fail(int number) { throw number; }

void from_try_block() {
  try {
    script_error();
    fail(0);
  } catch (...) {
    puts("a dead handler ran");
  }
}

void from_handler() {
  try {
    fail(0);
  } catch (int) {
    script_error();
  }
}

void from_noexcept() noexcept { from_try_block(), fail(0); }

void within_one_function() {
  jmp_buf here;
  if (!setjmp(here)) {
    try {
      longjmp(here, 1);
    } catch (...) {
      puts("a dead handler ran");
    }
  }
  fail(4);
}

sigjmp_buf before_signal;

void from_signal_stack() {
  static char memory[1 << 16];
  const stack_t stack = {memory, 0, sizeof memory};
  struct sigaction action = {};
  action.sa_handler = [](int) { siglongjmp(before_signal, 1); };
  action.sa_flags = SA_ONSTACK;
  sigaltstack(&stack, nullptr);
  sigaction(SIGUSR1, &action, nullptr);
  if (sigsetjmp(before_signal, 1)) return;
  [] {
    try {
      raise(SIGUSR1);
      fail(0);
    } catch (...) {
      puts("a dead handler ran");
    }
  }();
}

void with_cleanup_handler() {
  pthread_cleanup_push([](void*) { puts("cleanup handler"); }, nullptr);
  fail(6);
  pthread_cleanup_pop(0);
}

void attempt(void (*work)(), int number) {
  try {
    Note note{"outer"};
    work();
    fail(number);
  } catch (int caught) {
    printf("caught %d\n", caught);
  }
}

}  // namespace

extern "C" void run() {
  attempt([] { script_protect(from_try_block); }, 1);
  attempt([] { script_protect(from_handler); }, 2);
  attempt([] { script_protect(from_noexcept); }, 3);
  attempt(within_one_function, 0);
  attempt(from_signal_stack, 5);
  attempt(with_cleanup_handler, 0);
}
