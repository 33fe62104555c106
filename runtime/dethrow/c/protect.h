/* C's PROTECT forms, as entries of the cleanup stack. */
#ifndef DETHROW_C_PROTECT_H
#define DETHROW_C_PROTECT_H
#pragma GCC system_header

#include "../context.h"
#include "../port/jump.h"

DETHROW_FUNCTION void dethrow_push(struct dethrow_entry* entry, const struct dethrow_action* action, void* object) {
  entry->older = DETHROW_CONTEXT()->cleanups;
  entry->action = action;
  entry->object = object;
#pragma GCC diagnostic push
#if !defined(__clang__) && __GNUC__ >= 12
#pragma GCC diagnostic ignored "-Wdangling-pointer"
#endif
  DETHROW_CONTEXT()->cleanups = entry;
#pragma GCC diagnostic pop
}

/* A cleanup may start a throw of its own, to the same catch or an older one, in place of the one that runs it.
   That would lose a C++ exception, so then the unwinder's barrier stays. */
DETHROW_FUNCTION void dethrow_suspend_throw(const struct dethrow_unwinding* unwinding) {
  DETHROW_CONTEXT()->frames = unwinding->target;
  if (!unwinding->exception) DETHROW_CONTEXT()->barriers = unwinding->target->barriers;
}

/* The value of a PROTECT form, so that one can be the last statement of a CATCH. */
DETHROW_FUNCTION int dethrow_no_value(void) { return 0; }

struct dethrow_protect_call {
  struct dethrow_entry entry;
  void (*plain)(void);
  void (*with_argument)(void*);
};

DETHROW_FUNCTION void dethrow_make_call(const struct dethrow_protect_call* call) {
  if (call->plain) call->plain();
  else call->with_argument(call->entry.object);
}

DETHROW_FUNCTION void dethrow_unwind_call(struct dethrow_entry* entry, struct dethrow_unwinding* unwinding) {
  const dethrow_barriers barriers = DETHROW_CONTEXT()->barriers;
  dethrow_suspend_throw(unwinding);
  dethrow_make_call((struct dethrow_protect_call*)entry);
  DETHROW_CONTEXT()->barriers = barriers;
}

static __inline__ void dethrow_enter_call(struct dethrow_protect_call* call, void (*plain)(void),
                                          void (*with_argument)(void*), void* argument) {
  static const struct dethrow_action action = {&dethrow_unwind_call, 0, DETHROW_KIND_OWNER, 0};
  call->plain = plain;
  call->with_argument = with_argument;
  dethrow_push(&call->entry, &action, argument);
}

DETHROW_FUNCTION void dethrow_leave_call(struct dethrow_protect_call* call) {
  DETHROW_CONTEXT()->cleanups = call->entry.older;
  dethrow_make_call(call);
}

struct dethrow_protect_block {
  struct dethrow_entry entry;
  struct dethrow_unwinding waiting; /* The throw that runs the cleanup. It has no target if there is none. */
  dethrow_jump_buffer buffer;
};

DETHROW_UNUSED __attribute__((noinline)) static void dethrow_unwind_block(struct dethrow_entry* entry,
                                                                          struct dethrow_unwinding* unwinding) {
  struct dethrow_protect_block* block = (struct dethrow_protect_block*)entry;
  block->waiting = *unwinding;
  dethrow_suspend_throw(unwinding);
  DETHROW_LONGJMP(block->buffer);
}

static __inline__ void dethrow_enter_block(struct dethrow_protect_block* block) {
  static const struct dethrow_action action = {&dethrow_unwind_block, 0, DETHROW_KIND_BLOCK, 0};
  block->waiting.target = 0;
  dethrow_push(&block->entry, &action, 0);
}

DETHROW_FUNCTION void dethrow_leave_block(struct dethrow_protect_block* block) {
  DETHROW_CONTEXT()->cleanups = block->entry.older;
}

DETHROW_UNUSED __attribute__((noinline)) static int dethrow_after_cleanup(struct dethrow_protect_block* block) {
  struct dethrow_unwinding unwinding;
  __asm__ volatile("" : : "r"(block) : "memory"); /* It may have changed before the jump. */
  if (!block->waiting.target) return 0;
  unwinding = block->waiting;
  DETHROW_CONTEXT()->barriers = unwinding.target->barriers;
  dethrow_unwind(DETHROW_CONTEXT(), &unwinding);
}

#endif
