/* Is an interrupt handler running? Where the processor does not say, the RTOS or the program has to. */
#ifndef DETHROW_INTERRUPTS_H
#define DETHROW_INTERRUPTS_H
#pragma GCC system_header

#if !defined(DETHROW_IN_INTERRUPT) && defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
__attribute__((always_inline)) static __inline__ unsigned dethrow_interrupt_number(void) {
  unsigned number;
  __asm__("mrs %0, ipsr" : "=r"(number));
  return number;
}
#define DETHROW_IN_INTERRUPT() (dethrow_interrupt_number() != 0)
#endif

#endif
