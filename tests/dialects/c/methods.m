// std: gnu11
// Every method of the classes, and running out of memory.
#include <stdio.h>
#include <stdlib.h>

static int memory_is_full;
#define DETHROW_ALLOCATE(bytes) (memory_is_full ? NULL : malloc(bytes))
#define DETHROW_FREE(memory) free(memory)
#define DETHROW_OBJC_IMPLEMENTATION
#include "catch.h"

@interface Alike : Catch
@end
@implementation Alike
- (BOOL)isEqual:(id)other { return [other isKindOf:[Alike class]]; }
- (id)free { puts("free alike"); return [super free]; }
@end

@interface Jammed : Error
@end
@implementation Jammed
- (void)report { puts([self message]); }
@end

static void say(void *text) { puts(text); }

static void equal_tags(void) {
    id tag = [Alike new], other = [Catch new], jammed = [Jammed new];
    int result = set_catch([tag catch]);
    if (result == 0) {
        if (set_catch([other catch]) == 0) {
            id protect = [UnwindProtect new];
            [protect cleanupByCalling:say with:"first registered"];
            [protect cleanupBySending:@selector(report) to:jammed];
            PROTECT({ [[Alike new] throw:jammed]; }, { puts("C cleanup"); });
        }
        puts("wrong catch");
    }
    printf("thrown %d %d\n", result, [tag value] == jammed);
    [jammed free];
    [other free];
    [tag free];
}

static void any_order(void) {
    static catch_tag tag;
    id kept = [[UnwindProtect alloc] initDontFree];
    [kept cleanupByCalling:say with:"kept"];
    printf("from C %d\n", CATCH(&tag, {
        [[UnwindProtect new] cleanupByCalling:say with:"crossed"];
        [kept cleanup];
        THROW(tag, 3);
    }));
    [kept free];
}

static void errors(void) {
    id outer = [CatchError new], inner = [CatchError new], tag = [Catch new];
    if (set_catch([outer catch:[Error class]]) == 0) {
        if (set_catch([inner catch:[ErrorNoMemory class]]) == 0) {
            id protect = [UnwindProtect new];
            [protect cleanupByCalling:say with:"stored"];
            memory_is_full = 1;
            [protect cleanupByCalling:say with:"not stored"];
        }
        puts([[inner error] message]);
        [[inner error] free];
        if (set_catch([inner catch]) == 0) [Catch new];
        memory_is_full = 0;
        if (set_catch([inner catch]) == 0 && set_catch([tag catch]) == 0) {
            [tag cleanup];
            [tag throw:nil :2 free:NO];
        }
        puts("wrong handler");
    }
    printf("no catch %d\n", [[outer error] isKindOf:[ErrorNoCatch class]]);
    [[outer error] free];
    [tag free];
    [inner free];
    [outer free];
}

int main(void) {
    equal_tags();
    any_order();
    errors();
    return 0;
}
