// glibc's pthread_cleanup_push and its kin, as objects that a throw destroys. The translator's parse sees these too, and
// so leaves them alone. The variable has the name that glibc gives it, which version 0.1 may have guarded. So destroying
// it a second time does nothing.
#ifndef DETHROW_LIBRARY_THREAD_CLEANUP_HPP
#define DETHROW_LIBRARY_THREAD_CLEANUP_HPP
#pragma GCC system_header

#ifdef DETHROW_NATIVE
#define DETHROW_THREAD_CLEANUP(...) ::dethrow::ThreadCleanup __clframe(__VA_ARGS__)
#else
#include "../runtime.hpp"
#define DETHROW_THREAD_CLEANUP(...)                \
  ::dethrow::ThreadCleanup __clframe(__VA_ARGS__); \
  ::dethrow::Guard<::dethrow::ThreadCleanup> dethrow_cleanup_guard(__clframe)
#endif

extern "C++" {
namespace dethrow {

struct ThreadCleanup {
  void (*routine)(void*);
  void* argument;
  __pthread_unwind_buf_t* volatile registered;
  volatile bool runs;
  int cancel_type;

  ThreadCleanup(void (*function)(void*), void* given, __pthread_unwind_buf_t* buffer = nullptr) noexcept
      : routine(function), argument(given), registered(buffer), runs(true) {
#ifndef __EXCEPTIONS
    if (buffer) __pthread_register_cancel(buffer);
#endif
  }
  ~ThreadCleanup() {
#ifndef __EXCEPTIONS
    if (registered) __pthread_unregister_cancel(registered);
#endif
    registered = nullptr;
    if (runs) runs = false, routine(argument);
  }
};

}  // namespace dethrow
}

#if defined(DETHROW_NATIVE) || DETHROW_LIBRARY_THROWS
// Cancellation comes to our personality routine, as a throw does.
#undef pthread_cleanup_push
#undef pthread_cleanup_pop
#define pthread_cleanup_push(routine, argument) do { DETHROW_THREAD_CLEANUP(routine, argument)
#define pthread_cleanup_pop(execute) __clframe.runs = (execute); } while (0)

#ifdef pthread_cleanup_push_defer_np
#undef pthread_cleanup_push_defer_np
#undef pthread_cleanup_pop_restore_np
#define pthread_cleanup_push_defer_np(routine, argument) \
  pthread_cleanup_push(routine, argument);               \
  pthread_setcanceltype(PTHREAD_CANCEL_DEFERRED, &__clframe.cancel_type)
#define pthread_cleanup_pop_restore_np(execute)          \
  pthread_setcanceltype(__clframe.cancel_type, nullptr); \
  pthread_cleanup_pop(execute)
#endif

#else
// Cancellation needs glibc's own form, which calls these two at its start and its end.
#define __pthread_register_cancel(buffer) { DETHROW_THREAD_CLEANUP(__cancel_routine, __cancel_arg, buffer)
#define __pthread_unregister_cancel(buffer) __clframe.runs = false; }
#endif

#endif
