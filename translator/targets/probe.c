/* Parsed with a unit's flags, it declares one variable for each thing that the runtime can do there. */
#include <dethrow/config.h>

#if DETHROW_HOSTED
int is_hosted;
#endif
#if DETHROW_UNWINDER
int has_unwinder;
#endif
#if DETHROW_LIBRARY_THROWS
int joins_unwinder;
#endif
#if DETHROW_ADOPTS_THROWS
int adopts_throws;
#endif
#if DETHROW_WATCHES_LONGJMP
int watches_longjmp;
#endif
#if DETHROW_TARGET_HAS_GLIBC
int ends_threads_by_unwinding;
#endif
#if DETHROW_TYPE_NAMES
int has_type_names;
#endif
#if DETHROW_NAME_TABLE
int has_name_table;
#endif
#if DETHROW_CONCURRENT
int has_context_for_each_task;
#endif
#if DETHROW_HOSTED || DETHROW_STATIC_GUARDS
int retries_statics;
#endif
#if defined(__clang__) || __GNUC__ >= 12
int keeps_temporaries_of_elements;
#endif
#if defined(__clang__) || __GNUC__ == 11 || __GNUC__ >= 15
int overlooks_operator_new;
#endif
#ifndef __clang__
int moves_chosen_defaults;
int copies_returned_references;
#endif
#if DETHROW_TARGET_JUMPS
int can_jump;
#endif
#if DETHROW_TARGET_SHARES_VARIABLES
int shares_context_between_libraries;
#endif
