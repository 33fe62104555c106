/* cc -isystem RUNTIME sum_digits.c */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "catch.h"

enum { NOT_A_DIGIT = -1 };

static int sum(const char *digits, catch_tag on_error) {
    if (!*digits) return 0;
    if (*digits < '0' || *digits > '9') THROW(on_error, NOT_A_DIGIT);
    return *digits - '0' + sum(digits + 1, on_error);
}

static void release(void *copy) {
    printf("free \"%s\"\n", (char *)copy);
    free(copy);
}

static int sum_of_copy(const char *text) {
    catch_tag on_error;
    return CATCH(&on_error, {
        char *copy = strdup(text);
        int total;
        PROTECT1({ total = sum(copy, on_error); }, release, copy);
        total;
    });
}

int main(void) {
    printf("%d\n", sum_of_copy("1234"));
    printf("%d\n", sum_of_copy("12x4"));
    return 0;
}
