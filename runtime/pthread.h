/* The C library's header. With exceptions, glibc's cleanup handlers run when a throw leaves their scope; these do too. */
#pragma GCC system_header
#include_next <pthread.h>

#if __cplusplus >= 201103L && defined(__GLIBC__) && !defined(__EXCEPTIONS) && !defined(DETHROW_PTHREAD_H)
#define DETHROW_PTHREAD_H
#include "dethrow/library/thread_cleanup.hpp"
#endif
