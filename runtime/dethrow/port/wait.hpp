// Waiting for another thread to change a word, and the layout of the word that guards a local static.
#ifndef DETHROW_WAIT_HPP
#define DETHROW_WAIT_HPP
#pragma GCC system_header

#include "../config.h"

#if !DETHROW_HOSTED || !defined(__linux__)
#elif defined(__x86_64__) && defined(__LP64__)
#define DETHROW_FUTEX_CALL 202
#elif defined(__i386__) || defined(__arm__)
#define DETHROW_FUTEX_CALL 240
#elif defined(__aarch64__) || (defined(__riscv) && defined(__LP64__))
#define DETHROW_FUTEX_CALL 98
#endif

namespace dethrow {

// The compiler tests a guard's first byte, or on Arm the lowest bit of its first word.
#ifdef __ARM_EABI__
typedef int GuardFlag;
#else
typedef char GuardFlag;
#endif

#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ && !defined(__ARM_EABI__)
constexpr long guard_bit(int byte) { return 1L << 8 * (3 - byte); }
#else
constexpr long guard_bit(int byte) { return 1L << 8 * byte; }
#endif

namespace system {
#if defined(_WIN32) && defined(__i386__)
__attribute__((stdcall)) void sleep(unsigned long milliseconds) __asm__("_Sleep@4");
#elif defined(_WIN32)
void sleep(unsigned long milliseconds) __asm__("Sleep");
#else
int sleep(unsigned microseconds) __asm__(DETHROW_SYMBOL_NAME("usleep"));
#endif
}  // namespace system

// It sleeps, where yielding would starve a thread of lower priority.
inline void pause_briefly() {
#ifdef _WIN32
  system::sleep(1);
#elif !defined(__wasm__) || defined(__wasm_atomics__)
  system::sleep(200);
#endif
}

#ifdef DETHROW_FUTEX_CALL
namespace system {
long call(long number, ...) __asm__("syscall");
constexpr int futex_wait = 0, futex_wake = 1;
}  // namespace system

inline void wait_while(int* word, int value) {
  system::call(DETHROW_FUTEX_CALL, word, system::futex_wait, value, nullptr);
}
inline void wake_all(int* word) { system::call(DETHROW_FUTEX_CALL, word, system::futex_wake, __INT_MAX__); }
#undef DETHROW_FUTEX_CALL
#else
inline void wait_while(int*, int) { pause_briefly(); }
inline void wake_all(int*) {}
#endif

}  // namespace dethrow

#endif
