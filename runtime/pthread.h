/* The C library's header, with cleanup handlers that run when a throw leaves their scope, as glibc's do natively. */
#pragma GCC system_header
#include_next <pthread.h>

#if __cplusplus >= 201103L && defined(__GLIBC__) && (defined(DETHROW_NATIVE) || !defined(__EXCEPTIONS))
#include "dethrow/library/thread_cleanup.hpp"
#endif
