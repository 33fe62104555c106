// The few indivisible operations that tasks need. A processor that has no such instruction masks its interrupts.
#ifndef DETHROW_ATOMICS_HPP
#define DETHROW_ATOMICS_HPP
#pragma GCC system_header

#include "../config.h"

namespace dethrow {

#if DETHROW_HOSTED || __GCC_ATOMIC_POINTER_LOCK_FREE == 2
// A whole word, since RISC-V exchanges nothing smaller.
typedef unsigned AtomicFlag;
DETHROW_INLINE bool set_if_clear(AtomicFlag& flag) { return !__atomic_exchange_n(&flag, 1, __ATOMIC_ACQUIRE); }

DETHROW_INLINE unsigned add_atomically(unsigned& count, int step) {
  return __atomic_add_fetch(&count, step, __ATOMIC_ACQ_REL);
}

template <class T> DETHROW_INLINE T* load_atomically(T*& pointer) { return __atomic_load_n(&pointer, __ATOMIC_ACQUIRE); }

// If it fails, `expected` is what was found.
template <class T> DETHROW_INLINE bool replace_atomically(T*& pointer, T*& expected, T* desired) {
  return __atomic_compare_exchange_n(&pointer, &expected, desired, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}

#else
struct InterruptsMasked {
#if defined(__AVR__)
  unsigned char status;
  DETHROW_INLINE InterruptsMasked() { __asm__ volatile("in %0, __SREG__\n\tcli" : "=r"(status) : : "memory"); }
  DETHROW_INLINE ~InterruptsMasked() { __asm__ volatile("out __SREG__, %0" : : "r"(status) : "memory"); }
#elif defined(__ARM_ARCH_6M__)
  unsigned mask;
  DETHROW_INLINE InterruptsMasked() { __asm__ volatile("mrs %0, primask\n\tcpsid i" : "=r"(mask) : : "memory"); }
  DETHROW_INLINE ~InterruptsMasked() { __asm__ volatile("msr primask, %0" : : "r"(mask) : "memory"); }
#elif defined(__riscv) && DETHROW_CONCURRENT
  // csrrci and csrrs on mstatus.MIE, by their encodings, since -march may leave out Zicsr.
  unsigned long status;
  DETHROW_INLINE InterruptsMasked() { __asm__ volatile(".insn i 0x73, 7, %0, x8, 0x300" : "=r"(status) : : "memory"); }
  DETHROW_INLINE ~InterruptsMasked() {
    __asm__ volatile(".insn i 0x73, 2, x0, %0, 0x300" : : "r"(status & 8) : "memory");
  }
#else
  DETHROW_INLINE InterruptsMasked() {}
#endif
};

typedef unsigned char AtomicFlag;
DETHROW_INLINE bool set_if_clear(AtomicFlag& flag) {
  const InterruptsMasked masked;
  const bool was_clear = !flag;
  flag = 1;
  return was_clear;
}

DETHROW_INLINE unsigned add_atomically(unsigned& count, int step) {
  const InterruptsMasked masked;
  return count += step;
}

template <class T> DETHROW_INLINE T* load_atomically(T*& pointer) {
  const InterruptsMasked masked;
  return pointer;
}

template <class T> DETHROW_INLINE bool replace_atomically(T*& pointer, T*& expected, T* desired) {
  const InterruptsMasked masked;
  if (pointer != expected) return expected = pointer, false;
  return pointer = desired, true;
}
#endif

}  // namespace dethrow

#endif
