// std: gnu11
// Cleanups see what the body changed, run on a return, and may throw in place of the throw that runs them.
#include <stdio.h>

#include "catch.h"

// Clang has only the C library's jump.
#ifdef __clang__
#define CHANGED volatile
#else
#define CHANGED
#endif

static catch_tag tag;

static void say(void *text) { puts(text); }
static void throw_again(void) { THROW(tag, 8); }
__attribute__((noinline)) static void fail_at(int step) {
    if (step == 3) THROW(tag, -4);
}

static int count(void) {
    CHANGED int steps = 0;
    return PROTECT({ for (;;) fail_at(++steps); }, { printf("steps %d\n", steps); });
}

static int leave_early(void) {
    catch_tag unused;
    CATCH(&unused, { PROTECT1({ if (unused) return 6; }, say, "on return"); });
    return 0;
}

int main(void) {
    printf("count %d\n", CATCH(&tag, { count(); }));
    printf("early %d\n", CATCH(&tag, { THROW(tag, leave_early()); }));
    printf("again %d\n", CATCH(&tag, { PROTECT1({ PROTECT0({ THROW(tag, 7); }, throw_again); }, say, "once"); }));
    printf("block %d\n", CATCH(&tag, { PROTECT({ THROW(tag, 1); }, { THROW(tag, 2); }); }));
    return 0;
}
