// What stands in for parts of the standard library.
#ifndef DETHROW_MACROS_LIBRARY_HPP
#define DETHROW_MACROS_LIBRARY_HPP
#pragma GCC system_header

#ifdef DETHROW_NATIVE
#define DETHROW_RUN_ONCE __gthread_once

#else
// std::call_once calls this in place of the C library's function, which a jump would leave locked.
#define DETHROW_RUN_ONCE ::dethrow::run_once
#endif

#endif
