// One-time initialisation that a throw can abandon: function-local statics and std::call_once.
#ifndef DETHROW_ONCE_HPP
#define DETHROW_ONCE_HPP
#pragma GCC system_header

#include "../port/wait.hpp"
#include "cleanup.hpp"
#include "positions.hpp"
#include "storage.hpp"

namespace dethrow {

#if __SIZEOF_INT__ >= 4
// A word that threads race for. The states are those of libstdc++'s guards, so that compiled code can share one.
struct SharedOnce {
  enum : int { fresh = 0, done = guard_bit(0), running = guard_bit(1), waited_for = guard_bit(2) };

  // True if the caller is to initialise, and then to call `end`.
  static bool begin(int* state) {
    for (;;) {
      int seen = fresh;
      if (__atomic_compare_exchange_n(state, &seen, running, false, __ATOMIC_ACQUIRE, __ATOMIC_ACQUIRE)) return true;
      if (!(seen & running)) return false;
      if (__atomic_compare_exchange_n(state, &seen, running | waited_for, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
        wait_while(state, running | waited_for);
    }
  }

  static void end(int* state, int outcome) {
    if (__atomic_exchange_n(state, outcome, __ATOMIC_RELEASE) & waited_for) wake_all(state);
  }

  static void run(Entry* entry, Unwinding*) { end(static_cast<int*>(entry->object), fresh); }
};

// It stands in for pthread_once, which would stay locked. Some systems start that flag with a signature, but all
// end it with zeros.
template <class Flag> int run_once(Flag* flag, void (*function)()) {
  static_assert(sizeof(Flag) >= sizeof(int), "dethrow does not know this system's flag for call_once");
  int* const state = reinterpret_cast<int*>(flag + 1) - 1;
  if (__atomic_load_n(state, __ATOMIC_ACQUIRE) == SharedOnce::done || !SharedOnce::begin(state)) return 0;
  Entry entry;
  link(entry, ActionFor<SharedOnce, 0, DETHROW_KIND_OWNER>::value, state);
  function();
  pop(entry);
  SharedOnce::end(state, SharedOnce::done);
  return 0;
}
#endif

#if DETHROW_HOSTED
#define DETHROW_HAS_ONCE
typedef SharedOnce Once;

#elif DETHROW_STATIC_GUARDS
#define DETHROW_HAS_ONCE

// The library's guards would take a second attempt for recursion, and link native exceptions to say so.
struct Once {
  enum : int { fresh = 0, done = 1 };

  static GuardFlag& flag(int* state) { return *reinterpret_cast<GuardFlag*>(state); }

#ifdef DETHROW_LOCK_STATICS
  static bool begin(int* state) {
    DETHROW_LOCK_STATICS();
    if (flag(state) != done) return true;
    DETHROW_UNLOCK_STATICS();
    return false;
  }
  static void end(int* state, int outcome) {
    __atomic_store_n(&flag(state), outcome, __ATOMIC_RELEASE);
    DETHROW_UNLOCK_STATICS();
  }
#else
  static bool begin(int* state) { return flag(state) != done; }
  static void end(int* state, int outcome) { flag(state) = outcome; }
#endif

  static void run(Entry* entry, Unwinding*) { end(static_cast<int*>(entry->object), fresh); }
};
#endif

#ifdef DETHROW_HAS_ONCE
#undef DETHROW_HAS_ONCE

struct StaticGuard {
  // Where nothing is held meanwhile, a throw has nothing to undo.
#if DETHROW_HOSTED || defined(DETHROW_LOCK_STATICS)
  static constexpr bool has_entry = true;
#else
  static constexpr bool has_entry = false;
#endif

  static void run(Entry* entry, Unwinding* unwinding) {
    Once::run(entry, unwinding);
    deallocate(entry);
  }

  static void end(int* state, int outcome) {
    Entry* entry = has_entry ? DETHROW_CONTEXT()->cleanups : nullptr;
    while (entry && entry->object != state) entry = entry->older;
    if (entry) {
      unlink(*entry);
      deallocate(entry);
    }
    Once::end(state, outcome);
  }
};

// The compiler calls these around the initialiser of a static. Being hidden, they serve only the executable or
// shared library that has translated code in it.
#define DETHROW_REPLACES(symbol) __asm__(DETHROW_SYMBOL_NAME(symbol)) __attribute__((used)) DETHROW_HIDDEN
inline int acquire_guard(int* state) DETHROW_REPLACES("__cxa_guard_acquire");
inline void release_guard(int* state) DETHROW_REPLACES("__cxa_guard_release");
inline void abort_guard(int* state) DETHROW_REPLACES("__cxa_guard_abort");
#undef DETHROW_REPLACES

__attribute__((noinline)) inline int acquire_guard(int* state) {
  if (!Once::begin(state)) return 0;
  if (StaticGuard::has_entry) {
    Entry& entry = *static_cast<Entry*>(allocate(sizeof(Entry)));
    link(entry, ActionFor<StaticGuard, 0, DETHROW_KIND_OWNER>::value, state);
    place_in_caller(entry);
  }
  return 1;
}
inline void release_guard(int* state) { StaticGuard::end(state, Once::done); }
inline void abort_guard(int* state) { StaticGuard::end(state, Once::fresh); }
#endif

}  // namespace dethrow

#endif
