/* The per-thread state that C, Objective-C and C++ share: cleanups, try blocks and caught exceptions. */
#ifndef DETHROW_CONTEXT_H
#define DETHROW_CONTEXT_H
#pragma GCC system_header

#include "config.h"
#include "port/linkage.h"

#ifdef __cplusplus
#define DETHROW_FUNCTION inline
extern "C" {
#else
#define DETHROW_FUNCTION static __inline__
#endif

/* A throw is a few dozen instructions, so a call within it counts. */
#if DETHROW_FOR_SPEED
#define DETHROW_STEP_OF_THROW __attribute__((always_inline)) DETHROW_FUNCTION
#else
#define DETHROW_STEP_OF_THROW DETHROW_FUNCTION
#endif

#if DETHROW_FOR_SIZE && defined(__cplusplus)
#define DETHROW_FEW_STORES DETHROW_MODULE_DATA __attribute__((noinline)) inline
#else
#define DETHROW_FEW_STORES __attribute__((always_inline)) DETHROW_FUNCTION
#endif

struct dethrow_context;
struct dethrow_entry;
struct dethrow_exception;
struct dethrow_frame;

/* Functions that must not throw are barriers. One lies between a throw and a frame if their values of this differ.
   Where compiled frames can lie between them too, it is the address of a local that holds the outer barrier's value.
   Elsewhere a count is enough. */
#if DETHROW_ELF_MODULES
typedef __UINTPTR_TYPE__ dethrow_barriers;
#else
typedef unsigned dethrow_barriers;
#endif

/* What the C++ ABI keeps for each thread. */
struct dethrow_thread_exceptions {
  struct dethrow_exception* caught;
  int uncaught;
};

/* One throw: where it is going, and what one entry tells the next while it runs them. */
struct dethrow_unwinding {
  const void* unfinished;               /* The object whose constructor was left last... */
  const struct dethrow_entry* waiting;  /* ...and the entry of whoever was building it. */
  void* virtual_bases;                  /* Built, and left for a derived class's entry to destroy. */
  struct dethrow_frame* target;
  struct dethrow_exception* exception;  /* After the search, null if C or Objective-C throws. */
  void* adjusted;                       /* The exception object, or thrown pointer, as the selected handler's type. */
};

enum dethrow_kind {
  DETHROW_KIND_OWNER,       /* A local variable, or anything else that needs no special care. */
  DETHROW_KIND_BLOCK,       /* C's cleanup block, to which a throw jumps. */
  DETHROW_KIND_ALLOCATION,  /* The memory of an unfinished new-expression. */
  DETHROW_KIND_PARTS,       /* The finished bases and members of an unfinished object. */
  DETHROW_KIND_LIST,        /* The finished elements of an unfinished initializer list. */
  DETHROW_KIND_REMAINS,     /* The elements of an array that is being destroyed. */
  /* The rest belong to one full-expression. */
  DETHROW_KIND_PARAMETERS,  /* By-value parameters, as the callee sees them. */
  DETHROW_KIND_VALUE,       /* An argument or an element, as the caller sees it. */
  DETHROW_KIND_TEMPORARY
};

struct dethrow_action {
  void (*run)(struct dethrow_entry*, struct dethrow_unwinding*);
  __SIZE_TYPE__ size; /* Of the entry's object. */
  unsigned char kind;
  unsigned short extent; /* Of the unfinished object whose parts it destroys. The largest value means no bound. */
};

struct dethrow_entry {
  struct dethrow_entry* older;
  const struct dethrow_action* action;
  void* object;
};

struct dethrow_handlers {
  /* Phase one: is there a handler for this exception? If so, set `selected` and `adjusted`. */
  int (*select)(struct dethrow_frame*, struct dethrow_unwinding*);
  /* Phase two, after the cleanups. It does not return. */
  void (*land)(struct dethrow_frame*);
};

struct dethrow_frame {
  /* What entering stores is spread out, or GCC packs it into vector registers, at a loss. */
  struct dethrow_frame* older;
  unsigned registrations; /* Of the objects that are older, if `is_noted`. */
  unsigned short selected;
  unsigned char is_noted; /* Zero until an object registers itself. */
  __extension__ union {
    /* While it is on the stack of frames. */
    __extension__ struct {
      struct dethrow_entry* cleanups;
      const struct dethrow_handlers* handlers;
      __extension__ union {
        dethrow_barriers barriers;
        const struct dethrow_unwinding* arriving; /* For `land`. */
      };
    };
    /* Afterwards, for the handler that runs. `older` stays as it is, and `object` is the throw's `adjusted`. */
    struct dethrow_entry running;
  };
  void* stack_end; /* Above the locals of the function that it is in. It is last, since a jump buffer may start here. */
};

/* Objects that register themselves are in a list of their own, since they can outlive the entries around them.
   Their code is reached only through the list, so a program that has none does not link it. */
struct dethrow_objects {
  void (*unwind)(struct dethrow_context*, struct dethrow_unwinding*);
  void (*disown)(const void* memory, __SIZE_TYPE__ size);
#if DETHROW_ELF_MODULES
  void (*note_below)(__UINTPTR_TYPE__ limit, struct dethrow_frame*);
#endif
};

struct dethrow_object {
  struct dethrow_object* older;
  const struct dethrow_objects* functions;
};

/* The three stacks are kept apart: a compiler would read two neighbours at once, which stalls after a write to one. */
struct dethrow_context {
  struct dethrow_entry* cleanups;
  dethrow_barriers barriers;
  unsigned registrations;
  struct dethrow_frame* frames;
  struct dethrow_object* objects;
  struct dethrow_entry* caught; /* The innermost running handler. */
  int uncaught;
  void* spare_block;
  void* outermost_end; /* The `stack_end` of the oldest frame, if that is noted. */
#if DETHROW_ELF_MODULES
  /* With DETHROW_LIBRARY_THROWS, these stand for `caught` and `uncaught`. */
  struct dethrow_thread_exceptions *exceptions, while_switched_out;
  unsigned spare_offset; /* In bytes, of the spare exception that this thread used last. */
  unsigned char has_noted_setjmp;
#endif
};

/* An RTOS can define DETHROW_CONTEXT() to yield the running task's own zero-initialised context. */
#ifndef DETHROW_CONTEXT
#if DETHROW_HOSTED
DETHROW_SHARED __thread struct dethrow_context dethrow_context_v2;
#else
DETHROW_SHARED struct dethrow_context dethrow_context_v2;
#endif
#define DETHROW_CONTEXT() (&dethrow_context_v2)
#endif

#if DETHROW_ELF_MODULES
struct dethrow_thread_exceptions* dethrow_exceptions_of_thread(void) DETHROW_ABI_SYMBOL("__cxa_get_globals")
    __attribute__((weak));
#endif

/* For a fiber scheduler, at each switch. A new fiber's context is all zeros. */
DETHROW_FUNCTION void dethrow_switch_context(struct dethrow_context* leaving, const struct dethrow_context* entering) {
  *leaving = *DETHROW_CONTEXT();
  *DETHROW_CONTEXT() = *entering;
#if DETHROW_ELF_MODULES
  if (dethrow_exceptions_of_thread) {
    struct dethrow_thread_exceptions* thread = DETHROW_CONTEXT()->exceptions = dethrow_exceptions_of_thread();
    leaving->while_switched_out = *thread;
    *thread = entering->while_switched_out;
  }
#endif
}

__attribute__((always_inline)) DETHROW_FUNCTION void dethrow_raise_barrier(struct dethrow_context* context,
                                                                           DETHROW_UNUSED dethrow_barriers* outer) {
#if DETHROW_ELF_MODULES
  *outer = context->barriers;
  context->barriers = (dethrow_barriers)outer;
#else
  ++context->barriers;
#endif
}

__attribute__((always_inline)) DETHROW_FUNCTION void dethrow_lower_barrier(
    struct dethrow_context* context, DETHROW_UNUSED const dethrow_barriers* outer) {
#if DETHROW_ELF_MODULES
  context->barriers = *outer;
#else
  --context->barriers;
#endif
}

DETHROW_FEW_STORES void dethrow_push_frame(struct dethrow_frame* frame, const struct dethrow_handlers* handlers) {
  struct dethrow_context* context = DETHROW_CONTEXT();
  frame->older = context->frames;
  frame->cleanups = context->cleanups;
  frame->is_noted = 0;
  frame->handlers = handlers;
  frame->barriers = context->barriers;
#pragma GCC diagnostic push
#if !defined(__clang__) && __GNUC__ >= 12
#pragma GCC diagnostic ignored "-Wdangling-pointer"
#endif
  context->frames = frame;
#pragma GCC diagnostic pop
}

/* Always inlined, so that it sees the stack frame of the function that has the try block. */
__attribute__((always_inline)) DETHROW_FUNCTION void dethrow_enter_frame(struct dethrow_frame* frame,
                                                                         const struct dethrow_handlers* handlers) {
  frame->stack_end = DETHROW_STACK_END();
  dethrow_push_frame(frame, handlers);
}

/* The frame that will catch the exception; null if a barrier or the end of the stack comes first. */
DETHROW_STEP_OF_THROW struct dethrow_frame* dethrow_search(struct dethrow_context* context,
                                                           struct dethrow_unwinding* unwinding) {
  struct dethrow_frame* frame = context->frames;
  for (; frame && frame->barriers == context->barriers; frame = frame->older)
    if (DETHROW_LIKELY(frame->handlers->select(frame, unwinding))) return frame;
  return 0;
}

/* An entry leaves the stack before it runs, so nothing is destroyed twice; a throw out of one meets a barrier. */
__attribute__((always_inline)) DETHROW_FUNCTION void dethrow_run_cleanups(struct dethrow_context* context,
                                                                          struct dethrow_unwinding* unwinding) {
  struct dethrow_entry* const last = unwinding->target->cleanups;
  struct dethrow_entry* entry;
  dethrow_barriers outer;
  /* For braces, GCC may use a string instruction that takes as long as the rest of the throw. */
  unwinding->unfinished = unwinding->virtual_bases = 0;
  unwinding->waiting = 0;
  dethrow_raise_barrier(context, &outer);
  if (DETHROW_UNLIKELY(context->objects)) context->objects->functions->unwind(context, unwinding);
  while ((entry = context->cleanups) != last) {
    context->cleanups = entry->older;
    entry->action->run(entry, unwinding);
  }
  dethrow_lower_barrier(context, &outer);
}

/* The caller has set `target`, `exception` and `adjusted`. */
DETHROW_NORETURN DETHROW_STEP_OF_THROW void dethrow_unwind(struct dethrow_context* context,
                                                           struct dethrow_unwinding* unwinding) {
  struct dethrow_frame* const frame = unwinding->target;
  dethrow_run_cleanups(context, unwinding);
  context->frames = frame->older;
  frame->arriving = unwinding;
  frame->handlers->land(frame);
  __builtin_unreachable();
}

#ifdef __cplusplus
}
#endif

#endif
