"""The compiled functions of libstdc++ and libc++ that report failures by throwing, as patterns for their USRs.

A failed allocation is left out: the runtime throws that itself, on every target.
"""

import re


def _in_std(*patterns: str) -> re.Pattern[str]:
    """Inline namespaces and the libraries' own may come between."""
    return re.compile(r"^c:@N@std(?:@N@_\w+)*(?:" + "|".join(patterns) + ")")


# Each holds memory, a descriptor or a lock when it throws.
THROWS_WHILE_HOLDING = _in_std(
    r"(?:@N@experimental)?@N@filesystem(?:@N@\w+)*@(?:F@(?!hash_value|__hash|operator)|S@\w*directory_iterator@F@)",
    r"@S@locale@F@locale#(?:(?:.*#)?\*1C#|.*basic_string)",
    r"@S@locale@S@facet@F@_S_create_c_locale",
    r"@S[^@]*@\w+_byname\b[^@]*@F@\w+_byname",
    r"@S@(?:promise|__assoc_sub_state)\b[^@]*@F@\w+_at_thread_exit",
    r"@N@chrono@(?:F@(?:\w+_tzdb\w*|locate_zone|current_zone)|S@tzdb@F@)",
)
THROWS = _in_std(
    r"@S@thread@F@(?:join|detach|_M_start_thread)#",
    r"@S@random_device@F@(?:_M_init|random_device)",
    r"@N@pmr@F@null_memory_resource",
)
# libc++ passes a pointer, which is null for the overload that throws.
TAKES_ERROR_CODE = re.compile(r"#&\$@N@std(?:@N@_\w+)*@S@error_code")
# What the overlay replaces. Nearly every container can throw the three that are left out, when memory runs out.
REPLACED = _in_std(
    r"@F@__throw_(?!bad_alloc|bad_array_new_length|length_error)",
    r"@F@(?:current_exception|rethrow_exception|uncaught_exceptions?|sto[a-z]+)#",
)
# These fail with bad_alloc or length_error alone. So must a program's replacement of an operator, and a new-handler.
_NOT_PLACED = r"#[a-zA-Z]#(?:\$@N@std@E@align_val_t#)?$"
FAILS_TO_ALLOCATE = re.compile(
    _in_std(r"@F@__throw_(?:bad_alloc|bad_array_new_length|length_error)#").pattern
    + rf"|^c:@F@(?:operator new(?:\[\])?{_NOT_PLACED}|__builtin_operator_new\b)"
)
# The library defines this as `= default`, but does not declare it noexcept.
NEVER_THROWS = _in_std(r"@S@__future_base@S@_Result_base@F@_Result_base#$")
GIVES_TYPE_NAME = _in_std(r"@S@type_(?:info|index)@F@name#")
IS_STANDARD = re.compile(r"c:@N@(?:std|__gnu_cxx|__cxxabiv1)@")
BAD_ALLOC, FACET = "bad_alloc", "facet"

# The symbols behind the C libraries' setjmp and longjmp. Either end of a jump may be in code that is not translated.
LONG_JUMPS = frozenset(
    (
        *("setjmp", "_setjmp", "_setjmp3", "_setjmpex", "__mingw_setjmp", "sigsetjmp", "__sigsetjmp"),
        *("longjmp", "_longjmp", "__mingw_longjmp", "siglongjmp"),
    )
)
ENDS_THREAD = frozenset(("pthread_exit", "pthread_cancel", "thrd_exit"))

# The runtime defines these where there is no unwinder, unless the program does.
REPLACEABLE_OPERATORS = ("operator new", "operator new[]")
VERBOSE_TERMINATE = "__verbose_terminate_handler"
"""The runtime defines this one where there is an unwinder too."""
UNWINDER_ENTRIES = re.compile(
    r"__aeabi_unwind_cpp_pr\d|__gxx_personality_v0|_Unwind_Resume|__verbose_terminate_handler"
    r"|__cxa_(?:allocate_exception|free_exception|throw|rethrow|begin_catch|end_catch|end_cleanup|call_unexpected)"
)
