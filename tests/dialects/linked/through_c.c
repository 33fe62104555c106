#include <stdio.h>

#include "catch.h"

static catch_tag tag;

static void say(void *text) { puts(text); }

void protect_in_c(void (*callback)(void)) {
    catch_tag unused;
    CATCH(&unused, { PROTECT({ PROTECT1({ callback(); }, say, "C function"); }, { puts("C block"); }); });
}

int catch_in_c(void (*callback)(void)) { return CATCH(&tag, { callback(); 0; }); }

void throw_in_c(int value) { THROW(tag, value); }
