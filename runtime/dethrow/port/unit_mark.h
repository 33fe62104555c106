/* Each unit that is built with our flags reads this, so that tools/check_vtables.py knows even one that needed no edit. */
#pragma GCC system_header

#if defined(__cplusplus) && !defined(DETHROW_WHOLE_PROGRAM)
extern "C" __attribute__((used)) inline void dethrow_unit_mark() {}
#endif
