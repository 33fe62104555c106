/* The Objective-C classes of catch.h. */
#ifndef DETHROW_C_OBJC_INTERFACE_H
#define DETHROW_C_OBJC_INTERFACE_H
#pragma GCC system_header

#include <objc/objc.h>
#include <setjmp.h>

#include "catch_frames.h"
#include "protect.h"

/* The C library's jump, since it brings a value. */
#define set_catch(...) setjmp(*(__VA_ARGS__))

/* The runtime's own root class can neither allocate nor free. */
#if __has_attribute(objc_root_class)
__attribute__((objc_root_class))
#endif
@interface DethrowObject {
  Class isa;
}
+ (id)alloc;
+ (id)new;
+ (Class)class;
- (id)init;
- (id)free;
- (Class)class;
- (BOOL)isEqual:(id)other;
- (BOOL)isKindOf:(Class)ancestor;
@end

struct dethrow_objc_catch {
  struct dethrow_frame frame;
  id owner;
  id result;
  int number;
  jmp_buf buffer;
};

@interface Catch : DethrowObject {
  struct dethrow_objc_catch catching;
}
- (jmp_buf*)catch;
- (void)throw:(id)object :(int)number free:(BOOL)freeFlag;
- (void)throw:(id)result;
- (void)throwInt:(int)number;
- (id)value;
- (void)cleanup;
@end

@interface CatchError : Catch {
  Class errorClass;
}
- (jmp_buf*)catch:(id)caughtClass;
- (id)error;
@end

struct dethrow_objc_action;

@interface UnwindProtect : DethrowObject {
  struct dethrow_entry entry;
  struct dethrow_objc_action* actions;
  BOOL freesItself;
}
- (id)initDontFree;
- (id)cleanupByCalling:(void (*)(void))function;
- (id)cleanupByCalling:(void (*)(void*))function with:(void*)argument;
- (id)cleanupBySending:(SEL)message to:(id)object;
- (void)cleanup;
@end

@interface Error : DethrowObject
- (void)raise;
- (const char*)message;
@end

@interface ErrorNoMemory : Error
@end

@interface ErrorNoCatch : Error
@end

#endif
