/* WebAssembly cannot jump, so Clang rewrites the calls of functions with these names. They are declared here, since
   WASI may have no <setjmp.h>, and libc++'s would include the overlay before the runtime is complete. */
#ifndef DETHROW_WASM_JUMP_H
#define DETHROW_WASM_JUMP_H
#pragma GCC system_header

#include "target.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef void* dethrow_jump_buffer[4];
struct __jmp_buf_tag;
int setjmp(struct __jmp_buf_tag*) __attribute__((returns_twice));
void longjmp(struct __jmp_buf_tag*, int) __attribute__((noreturn));
#define DETHROW_SETJMP(buffer) (setjmp)((struct __jmp_buf_tag*)(buffer))
#define DETHROW_LONGJMP(buffer) (longjmp)((struct __jmp_buf_tag*)(buffer), 1)

#ifndef __EMSCRIPTEN__
#if !DETHROW_TARGET_JUMPS || !defined(__wasm_exception_handling__)
#error "on WASI, dethrow needs Clang 19 or later, and the flags -mllvm -wasm-enable-sjlj"
#endif
/* What the rewritten code calls. It catches the engine's own exception, whose value points to the last two members. */
struct dethrow_wasm_jump {
  void* invocation;
  unsigned label;
  void* buffer;
  int value;
};

/* The \1 hides these names from that rewriting, which wants to declare them itself. It is not part of the symbol. */
#define DETHROW_CALLED_AS(symbol) __asm__("\1" symbol) __attribute__((weak))
void dethrow_wasm_save(void*, unsigned, void*) DETHROW_CALLED_AS("__wasm_setjmp");
unsigned dethrow_wasm_label(void*, void*) DETHROW_CALLED_AS("__wasm_setjmp_test");
void dethrow_wasm_leave(void*, int) DETHROW_CALLED_AS("__wasm_longjmp");
#undef DETHROW_CALLED_AS

void dethrow_wasm_save(void* buffer, unsigned label, void* invocation) {
  ((struct dethrow_wasm_jump*)buffer)->invocation = invocation;
  ((struct dethrow_wasm_jump*)buffer)->label = label;
}

unsigned dethrow_wasm_label(void* buffer, void* invocation) {
  const struct dethrow_wasm_jump* jump = (struct dethrow_wasm_jump*)buffer;
  return jump->invocation == invocation ? jump->label : 0;
}

void dethrow_wasm_leave(void* buffer, int value) {
  enum { longjmp_tag = 1 };
  struct dethrow_wasm_jump* jump = (struct dethrow_wasm_jump*)buffer;
  jump->buffer = buffer;
  jump->value = value ? value : 1;
  __builtin_wasm_throw(longjmp_tag, &jump->buffer);
}
#endif

#ifdef __cplusplus
}
#endif

#endif
