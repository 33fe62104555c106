/* The methods of catch.h's classes, for the one file that defines DETHROW_OBJC_IMPLEMENTATION. */
#ifndef DETHROW_C_OBJC_IMPLEMENTATION_H
#define DETHROW_C_OBJC_IMPLEMENTATION_H
#pragma GCC system_header

#include <objc/message.h>
#include <objc/runtime.h>

#ifdef DETHROW_NO_HEAP
#error "the Objective-C classes need a heap"
#endif

@implementation DethrowObject
+ (id)alloc {
  const __SIZE_TYPE__ size = class_getInstanceSize(self);
  id object = (id)DETHROW_ALLOCATE(size);
  if (!object) [[ErrorNoMemory new] raise];
  __builtin_memset((void*)object, 0, size);
  object_setClass(object, self);
  return object;
}
+ (id)new { return [[self alloc] init]; }
+ (Class)class { return self; }
- (id)init { return self; }
- (id)free {
  DETHROW_FREE((void*)self);
  return nil;
}
- (Class)class { return object_getClass(self); }
- (BOOL)isEqual:(id)other { return self == other; }
- (BOOL)isKindOf:(Class)ancestor {
  Class kind = object_getClass(self);
  while (kind && kind != ancestor) kind = class_getSuperclass(kind);
  return kind != Nil;
}
@end

/* Catches. Unlike C's, they end when they are told to, in any order. */

static void dethrow_remove_frame(struct dethrow_frame* frame) {
  struct dethrow_frame** link = &DETHROW_CONTEXT()->frames;
  while (*link && *link != frame) link = &(*link)->older;
  if (*link) *link = frame->older;
}

static void dethrow_land_in_object(struct dethrow_frame* frame) {
  struct dethrow_objc_catch* catching = (struct dethrow_objc_catch*)frame;
  longjmp(catching->buffer, catching->number);
}

static jmp_buf* dethrow_establish(struct dethrow_objc_catch* catching, id owner,
                                  const struct dethrow_handlers* handlers) {
  dethrow_remove_frame(&catching->frame);
  catching->owner = owner;
  dethrow_enter_frame(&catching->frame, handlers);
  return &catching->buffer;
}

static struct dethrow_objc_catch* dethrow_find_catch(enum dethrow_origin origin, id object) {
  struct dethrow_foreign thrown = {0, origin, 0, (void*)object};
  return (struct dethrow_objc_catch*)dethrow_search_foreign(&thrown);
}

DETHROW_NORETURN static void dethrow_deliver(struct dethrow_objc_catch* catching, id result, int number) {
  catching->result = result;
  catching->number = number;
  dethrow_unwind_foreign(&catching->frame);
}

static int dethrow_select_throw(struct dethrow_frame* frame, struct dethrow_unwinding* unwinding) {
  const struct dethrow_foreign* thrown = dethrow_as_foreign(unwinding->exception, DETHROW_FROM_OBJC_THROW);
  return thrown && [(Catch*)((struct dethrow_objc_catch*)frame)->owner isEqual:(id)thrown->object];
}

@implementation Catch
- (jmp_buf*)catch {
  static const struct dethrow_handlers handlers = {&dethrow_select_throw, &dethrow_land_in_object};
  return dethrow_establish(&catching, self, &handlers);
}
- (void)throw:(id)object :(int)number free:(BOOL)freeFlag {
  struct dethrow_objc_catch* found = dethrow_find_catch(DETHROW_FROM_OBJC_THROW, self);
  if (!found) [[ErrorNoCatch new] raise];
  if (freeFlag && found->owner != self) [self free];
  dethrow_deliver(found, object, number);
}
- (void)throw:(id)result { [self throw:result :17 free:YES]; }
- (void)throwInt:(int)number { [self throw:nil :number free:NO]; }
- (id)value { return catching.result; }
- (void)cleanup { dethrow_remove_frame(&catching.frame); }
- (id)free {
  [self cleanup];
  return [super free];
}
@end

static int dethrow_select_error(struct dethrow_frame* frame, struct dethrow_unwinding* unwinding);

@implementation CatchError
- (jmp_buf*)catch:(id)caughtClass {
  errorClass = (Class)caughtClass;
  return [self catch];
}
- (jmp_buf*)catch {
  static const struct dethrow_handlers handlers = {&dethrow_select_error, &dethrow_land_in_object};
  return dethrow_establish(&catching, self, &handlers);
}
- (BOOL)handles:(Error*)raised { return !errorClass || [raised isKindOf:errorClass]; }
- (id)error { return catching.result; }
@end

static int dethrow_select_error(struct dethrow_frame* frame, struct dethrow_unwinding* unwinding) {
  const struct dethrow_foreign* raised = dethrow_as_foreign(unwinding->exception, DETHROW_FROM_OBJC_RAISE);
  return raised && [(CatchError*)((struct dethrow_objc_catch*)frame)->owner handles:(Error*)raised->object];
}

/* Cleanups. */

struct dethrow_objc_action {
  struct dethrow_objc_action* earlier;
  void (*plain)(void);
  void (*with_argument)(void*);
  SEL message;
  void* argument;
};

static void dethrow_perform(struct dethrow_objc_action action) {
  if (action.plain) action.plain();
  else if (action.with_argument) action.with_argument(action.argument);
  else objc_msg_lookup((id)action.argument, action.message)((id)action.argument, action.message);
}

/* An action that there is no room for is the newest, so it is performed first; the error then runs the others. */
static void dethrow_add_action(struct dethrow_objc_action** actions, struct dethrow_objc_action action) {
  struct dethrow_objc_action* stored = (struct dethrow_objc_action*)DETHROW_ALLOCATE(sizeof action);
  if (!stored) {
    dethrow_perform(action);
    [[ErrorNoMemory new] raise];
  }
  *stored = action;
  stored->earlier = *actions;
  *actions = stored;
}

static void dethrow_remove_entry(struct dethrow_entry* entry) {
  struct dethrow_entry** link = &DETHROW_CONTEXT()->cleanups;
  struct dethrow_frame* frame;
  while (*link && *link != entry) link = &(*link)->older;
  if (!*link) return;
  *link = entry->older;
  for (frame = DETHROW_CONTEXT()->frames; frame; frame = frame->older)
    if (frame->cleanups == entry) frame->cleanups = entry->older;
}

/* The entry goes back on the stack, so that the other actions are still performed if one throws. */
static void dethrow_unwind_object(struct dethrow_entry* entry, struct dethrow_unwinding* unwinding) {
  const dethrow_barriers barriers = DETHROW_CONTEXT()->barriers;
  DETHROW_CONTEXT()->cleanups = entry;
  dethrow_suspend_throw(unwinding);
  [(UnwindProtect*)entry->object cleanup];
  DETHROW_CONTEXT()->barriers = barriers;
}

@implementation UnwindProtect
- (id)init {
  freesItself = YES;
  return [self initDontFree];
}
- (id)initDontFree {
  static const struct dethrow_action action = {&dethrow_unwind_object, 0, DETHROW_KIND_OWNER, 0};
  dethrow_push(&entry, &action, (void*)self);
  return self;
}
- (id)cleanupByCalling:(void (*)(void))function {
  dethrow_add_action(&actions, (struct dethrow_objc_action){.plain = function});
  return self;
}
- (id)cleanupByCalling:(void (*)(void*))function with:(void*)argument {
  dethrow_add_action(&actions, (struct dethrow_objc_action){.with_argument = function, .argument = argument});
  return self;
}
- (id)cleanupBySending:(SEL)message to:(id)object {
  dethrow_add_action(&actions, (struct dethrow_objc_action){.message = message, .argument = (void*)object});
  return self;
}
- (void)cleanup {
  while (actions) {
    const struct dethrow_objc_action action = *actions;
    DETHROW_FREE(actions);
    actions = action.earlier;
    dethrow_perform(action);
  }
  dethrow_remove_entry(&entry);
  if (freesItself) [super free];
}
- (id)free {
  freesItself = YES;
  [self cleanup];
  return nil;
}
@end

/* Errors. */

@implementation Error
- (void)raise {
  struct dethrow_objc_catch* found = dethrow_find_catch(DETHROW_FROM_OBJC_RAISE, self);
  if (!found) dethrow_give_up("dethrow: unhandled error: ", [self message]);
  dethrow_deliver(found, self, 1);
}
- (const char*)message { return class_getName([self class]); }
@end

/* There is one, which needs no memory. A subclass's objects are ordinary. */
static struct {
  Class isa;
} dethrow_no_memory;

@implementation ErrorNoMemory
+ (id)alloc {
  if (self != [ErrorNoMemory class]) return [super alloc];
  object_setClass((id)&dethrow_no_memory, self);
  return (id)&dethrow_no_memory;
}
- (id)free { return (void*)self == (void*)&dethrow_no_memory ? nil : [super free]; }
- (const char*)message { return "out of memory"; }
@end

@implementation ErrorNoCatch
- (const char*)message { return "a throw found no matching catch"; }
@end

#endif
