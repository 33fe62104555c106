/* gcc -isystem RUNTIME print_job.m -lobjc */
#include <stdio.h>

#define DETHROW_OBJC_IMPLEMENTATION
#include "catch.h"

@interface OutOfPaper : Error
@end
@implementation OutOfPaper
- (const char *)message { return "out of paper"; }
@end

@interface Printer : DethrowObject
@end
@implementation Printer
- (void)park { puts("head parked"); }
- (void)print:(int)pages {
    int page;
    id protect = [UnwindProtect new];
    [protect cleanupBySending:@selector(park) to:self];
    for (page = 1; page <= pages; ++page) {
        if (page > 2) [[OutOfPaper new] raise];
        printf("page %d\n", page);
    }
    [protect cleanup];
}
@end

int main(void) {
    id printer = [Printer new], handler = [CatchError new];
    if (set_catch([handler catch:[OutOfPaper class]]) == 0) {
        [printer print:3];
    } else {
        id error = [handler error];
        puts([error message]);
        [error free];
    }
    [handler free];
    [printer free];
    return 0;
}
