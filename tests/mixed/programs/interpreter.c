/* A C library that reports its errors by longjmp. It is never translated. */
#include <setjmp.h>

static jmp_buf* innermost;

void script_error(void) { longjmp(*innermost, 1); }

int script_protect(void (*body)(void)) {
  jmp_buf here, *const outer = innermost;
  innermost = &here;
  const int failed = setjmp(here);
  if (!failed) body();
  innermost = outer;
  return failed;
}
