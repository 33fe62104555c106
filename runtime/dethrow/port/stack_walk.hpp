// Is there a compiled frame, with destructors or handlers of its own, between a throw and its handler? Every throw
// asks, so what the unwind tables say of each call is remembered, and a walk takes a few instructions for a frame.
#ifndef DETHROW_PORT_STACK_WALK_HPP
#define DETHROW_PORT_STACK_WALK_HPP
#pragma GCC system_header

#include "../context.h"
#include "frame_rules.hpp"

#if DETHROW_LIBRARY_THROWS
namespace dethrow {
namespace abi {

struct UnwinderFrame;
int backtrace(int (*)(UnwinderFrame*, void*), void*) DETHROW_ABI_SYMBOL("_Unwind_Backtrace");
uintptr_t code_of(UnwinderFrame*) DETHROW_ABI_SYMBOL("_Unwind_GetIP");
uintptr_t stack_of(UnwinderFrame*) DETHROW_ABI_SYMBOL("_Unwind_GetCFA");
uintptr_t register_of(UnwinderFrame*, int) DETHROW_ABI_SYMBOL("_Unwind_GetGR");

typedef int (*Personality)(int version, int actions, unsigned long long language, void* exception, UnwinderFrame*);

// A personality routine refuses a version other than 1. Ours answers this one by comparing contexts, since a shared
// library that hides its symbols has a context of its own, and to us its frames are compiled ones.
enum { asks_for_context = 0x6474, has_other_context = 0x6474 };

// A call in progress: its caller's stack pointer, and the words that hold its return address and frame register.
struct Call {
  uintptr_t stack;
  const uintptr_t *code, *frame;
};

// The return address is saved just above the frame register.
DETHROW_INLINE Call this_call() {
  const uintptr_t* const frame = static_cast<uintptr_t*>(__builtin_frame_address(0)) + saved_frame_word;
  return {reinterpret_cast<uintptr_t>(__builtin_dwarf_cfa()), frame + 1, frame};
}

// A word of the stack as it once was. `start` is where a throw's own return address is.
#ifdef __x86_64__
// Addresses have 48 bits here, which leaves room for the place. That saves one load in three.
struct SeenWord {
  uintptr_t packed;

  static uintptr_t index(const uintptr_t* start, const uintptr_t* address) { return address - (start - 1); }
  static bool fits(const uintptr_t* start, const uintptr_t* address) {
    return !(index(start, address) >> 16 | *address >> 48);
  }
  DETHROW_INLINE static SeenWord end(const uintptr_t*) { return {1}; }
  static SeenWord at(const uintptr_t* start, const uintptr_t* address) {
    return {*address << 16 | index(start, address)};
  }

  DETHROW_INLINE bool differs(const uintptr_t* start) const { return (start - 1)[packed & 0xffff] != packed >> 16; }
  DETHROW_INLINE bool is_end(const uintptr_t* start) {
    __asm__("" : "+r"(packed));  // Or GCC would work out the answer at each exit of a loop, and test it again.
    return packed == end(start).packed;
  }
};
#else
struct SeenWord {
  const uintptr_t* address;
  uintptr_t value;

  static bool fits(const uintptr_t*, const uintptr_t*) { return true; }
  DETHROW_INLINE static SeenWord end(const uintptr_t* start) { return {start, 0}; }
  static SeenWord at(const uintptr_t*, const uintptr_t* address) { return {address, *address}; }

  DETHROW_INLINE bool differs(const uintptr_t*) const { return *address != value; }
  DETHROW_INLINE bool is_end(const uintptr_t* start) const { return address == start && !value; }
};
#endif

// The words that a walk read before it found no compiled frame. While they are the same, so is the answer, and
// comparing them is several times quicker than walking.
struct Trail {
  enum { capacity = 255 };

  uintptr_t end;  // Zero unless the trail is whole.
  const uintptr_t* start;
  SeenWord* words;
  SeenWord* last;  // It claims that the return address at `start` is null, which ends the comparison.

  DETHROW_INLINE bool leads(const Call& from, uintptr_t to) const {
    if (DETHROW_UNLIKELY(end != to) || DETHROW_UNLIKELY(start != from.code)) return false;
    SeenWord word;
    for (const SeenWord* four = words; !(word = four[0]).differs(from.code); four += 4) {
      if ((word = four[1]).differs(from.code)) break;
      if ((word = four[2]).differs(from.code)) break;
      if ((word = four[3]).differs(from.code)) break;
    }
    return word.is_end(from.code);
  }

  // False if there is no memory for the words.
  bool begin(const Call& from) {
    if (!words) words = static_cast<SeenWord*>(__builtin_malloc((capacity + 1) * sizeof(SeenWord)));
    end = 0, start = from.code;
    return last = words;
  }
  void add(const uintptr_t* address) {
    if (last != words + capacity && SeenWord::fits(start, address)) *last++ = SeenWord::at(start, address);
    else last = words + capacity;
  }
  void finish(uintptr_t to) {
    *last = SeenWord::end(start);
    if (last != words + capacity) end = to;
  }
};

// Threads share these. Once one is in the table, only `first_caller` changes, and only once.
struct CallSite {
  enum Kind : unsigned char { plain, compiled, irregular, undescribed };

  uintptr_t code;
  CallSite* first_caller;  // A guess at the next frame, which saves waiting for its address.
  FrameLayout layout;
  Kind kind;
  bool is_compiled;
  CallSite* next;

  DETHROW_COLD static CallSite read(uintptr_t code) {
    const FrameRule rule = read_frame_rule(code - 1);
    const Personality personality = reinterpret_cast<Personality>(rule.personality);
    const bool has_work = rule.has_actions || (personality && personality(asks_for_context, 0, 0, DETHROW_CONTEXT(),
                                                                          nullptr) == has_other_context);
    const Kind kind = !rule.is_described ? undescribed : !rule.has_layout ? irregular : has_work ? compiled : plain;
    return {code, nullptr, rule.layout, kind, has_work, nullptr};
  }
};

extern "C" {
DETHROW_IN_MODULE CallSite* dethrow_call_sites[256];
}

DETHROW_COLD DETHROW_HIDDEN inline CallSite* add_call_site(CallSite*& first, uintptr_t code) {
  CallSite* site = static_cast<CallSite*>(__builtin_malloc(sizeof(CallSite)));
  if (!site) return nullptr;
  *site = CallSite::read(code);
  while (!__atomic_compare_exchange_n(&first, &site->next, site, true, __ATOMIC_RELEASE, __ATOMIC_RELAXED)) {}
  return site;
}

// Null if there is no memory for it.
DETHROW_INLINE CallSite* call_site(uintptr_t code) {
#ifdef __aarch64__
  code &= ~0ul >> 16;  // Without its signature.
#endif
  CallSite*& first = dethrow_call_sites[(code ^ code >> 8) & 255];
  for (CallSite* site = __atomic_load_n(&first, __ATOMIC_ACQUIRE); site; site = site->next)
    if (DETHROW_LIKELY(site->code == code)) return site;
  return add_call_site(first, code);
}

// The same search by the unwinder, which knows every kind of frame.
struct SlowWalk {
  uintptr_t start, end, pending, found;

  static int step(UnwinderFrame* frame, void* argument) {
    enum { go_on, stop = 4 };
    SlowWalk& walk = *static_cast<SlowWalk*>(argument);
    const uintptr_t stack = stack_of(frame), code = code_of(frame);
    if (stack < walk.start) return go_on;
    // Only the next frame shows whether `end` lies within a compiled one.
    if (stack > walk.end || (walk.found = walk.pending) || !code) return stop;
    const CallSite* site = call_site(code);
    if (site ? site->is_compiled : CallSite::read(code).is_compiled) walk.pending = stack;
    return go_on;
  }

  DETHROW_COLD static uintptr_t run(uintptr_t start, uintptr_t end) {
    SlowWalk walk = {start, end, 0, 0};
    backtrace(&step, &walk);
    return walk.found;
  }
};

// The lowest address of the first compiled frame that lies wholly between this call and `end`; zero if there is none.
// No unwinder can pass a frame that has no tables, so the search ends there.
DETHROW_HIDDEN __attribute__((noinline)) inline uintptr_t first_compiled_frame(Call call, uintptr_t end, Trail* trail) {
  if (trail && !trail->begin(call)) trail = nullptr;
  for (CallSite* site = call_site(*call.code);;) {
    if (DETHROW_UNLIKELY(!site || site->kind == CallSite::irregular)) return SlowWalk::run(call.stack, end);
    const FrameLayout& layout = site->layout;
    if (trail) trail->add(call.code);
    if (trail && layout.ends_from_frame_register) trail->add(call.frame);
    const uintptr_t frame_end = (layout.ends_from_frame_register ? *call.frame : call.stack) + layout.end_offset;
    if (frame_end > end || site->kind == CallSite::undescribed) break;
    if (site->kind == CallSite::compiled) return call.stack;
    if (layout.frame_slot) call.frame = reinterpret_cast<uintptr_t*>(frame_end + layout.frame_slot);
    call.code = reinterpret_cast<uintptr_t*>(frame_end + layout.return_slot);
    call.stack = frame_end;

    CallSite*& guess = site->first_caller;
    CallSite* const guessed = __atomic_load_n(&guess, __ATOMIC_ACQUIRE);
    site = DETHROW_LIKELY(guessed && guessed->code == *call.code) ? guessed : call_site(*call.code);
    if (DETHROW_UNLIKELY(!guessed)) __atomic_store_n(&guess, site, __ATOMIC_RELEASE);
  }
  if (trail) trail->finish(end);
  return 0;
}

inline uintptr_t first_compiled_frame(UnwinderFrame* from, uintptr_t end) {
  const uintptr_t code = code_of(from), frame = register_of(from, frame_register);
  return first_compiled_frame(Call{stack_of(from), &code, &frame}, end, nullptr);
}

}  // namespace abi
}  // namespace dethrow
#endif

#endif
