/* C's CATCH and THROW. */
#ifndef DETHROW_C_CATCH_FRAMES_H
#define DETHROW_C_CATCH_FRAMES_H
#pragma GCC system_header

#include "../context.h"
#include "../port/jump.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef unsigned long dethrow_tag;

enum dethrow_origin { DETHROW_FROM_C, DETHROW_FROM_OBJC_THROW, DETHROW_FROM_OBJC_RAISE };

/* It starts as a C++ exception does, with a type. That is null, so no C++ handler takes it. */
struct dethrow_foreign {
  const void* type;
  enum dethrow_origin origin;
  dethrow_tag tag;
  void* object;
};

DETHROW_FUNCTION const struct dethrow_foreign* dethrow_as_foreign(const struct dethrow_exception* exception,
                                                                  enum dethrow_origin origin) {
  const struct dethrow_foreign* foreign = (const struct dethrow_foreign*)exception;
  const void* type;
  __builtin_memcpy(&type, (const void*)exception, sizeof type);
  return !type && foreign->origin == origin ? foreign : 0;
}

DETHROW_FUNCTION struct dethrow_frame* dethrow_search_foreign(struct dethrow_foreign* thrown) {
  struct dethrow_unwinding unwinding;
  unwinding.exception = (struct dethrow_exception*)thrown;
  return dethrow_search(DETHROW_CONTEXT(), &unwinding);
}

/* The throw has no exception, which tells a cleanup that there is nothing to release. */
DETHROW_NORETURN DETHROW_FUNCTION void dethrow_unwind_foreign(struct dethrow_frame* target) {
  struct dethrow_unwinding unwinding;
  unwinding.target = target;
  unwinding.exception = 0;
  unwinding.adjusted = 0;
  dethrow_unwind(DETHROW_CONTEXT(), &unwinding);
}

#if DETHROW_HOSTED
int dethrow_print_to(int descriptor, const char* format, ...) __asm__(DETHROW_SYMBOL_NAME("dprintf"));
#else
__attribute__((weak)) void dethrow_print(const char* text);
#endif

DETHROW_NORETURN DETHROW_FUNCTION void dethrow_give_up(const char* reason, const char* detail) {
#if DETHROW_HOSTED
  dethrow_print_to(2, "%s%s\n", reason, detail);
#else
  if (dethrow_print) dethrow_print(reason), dethrow_print(detail), dethrow_print("\n");
#endif
  __builtin_abort();
}

struct dethrow_catch {
  struct dethrow_frame frame;
  dethrow_tag tag;
  volatile int value;
  dethrow_jump_buffer buffer;
};

/* Tags are counted, not addresses, so one that has outlived its CATCH matches no other. */
DETHROW_SHARED dethrow_tag dethrow_last_tag_v1;

DETHROW_FUNCTION dethrow_tag dethrow_new_tag(void) {
#if __GCC_ATOMIC_LONG_LOCK_FREE == 2
  return __atomic_add_fetch(&dethrow_last_tag_v1, 1, __ATOMIC_RELAXED);
#else
  return ++dethrow_last_tag_v1;
#endif
}

DETHROW_FUNCTION int dethrow_select_tag(struct dethrow_frame* frame, struct dethrow_unwinding* unwinding) {
  const struct dethrow_foreign* thrown = dethrow_as_foreign(unwinding->exception, DETHROW_FROM_C);
  return thrown && thrown->tag == ((struct dethrow_catch*)frame)->tag;
}

DETHROW_UNUSED __attribute__((noinline)) static void dethrow_land_in_catch(struct dethrow_frame* frame) {
  DETHROW_LONGJMP(((struct dethrow_catch*)frame)->buffer);
}

__attribute__((always_inline)) static __inline__ void dethrow_enter_catch(struct dethrow_catch* catching,
                                                                          dethrow_tag* tag) {
  static const struct dethrow_handlers handlers = {&dethrow_select_tag, &dethrow_land_in_catch};
  *tag = catching->tag = dethrow_new_tag();
  dethrow_enter_frame(&catching->frame, &handlers);
}

DETHROW_FUNCTION void dethrow_leave_catch(struct dethrow_catch* catching) {
  DETHROW_CONTEXT()->frames = catching->frame.older;
}

DETHROW_FUNCTION int dethrow_value_of(const struct dethrow_catch* catching) { return catching->value; }

/* It has a type so that a THROW can be the last statement of a CATCH. */
DETHROW_NORETURN DETHROW_UNUSED __attribute__((noinline)) static int dethrow_throw_to(dethrow_tag tag, int value) {
  struct dethrow_foreign thrown = {0, DETHROW_FROM_C, tag, 0};
  struct dethrow_frame* frame = dethrow_search_foreign(&thrown);
  if (!frame) dethrow_give_up("dethrow: THROW can reach no CATCH with its tag", "");
  ((struct dethrow_catch*)frame)->value = value ? value : 1;
  dethrow_unwind_foreign(frame);
}

#ifdef __cplusplus
}
#endif

#endif
