"""C++ as it is spelled: tokens, directives and macros, in every branch of a file."""
