# autoreconf --install && ./configure CXX="dethrow launch --root $PWD -- g++" && make
AC_INIT([ports], [1.0])
AM_INIT_AUTOMAKE([foreign])
AC_PROG_CXX
AC_PROG_RANLIB

AC_LANG([C++])
AC_CHECK_FUNC([strtol], [], [AC_MSG_ERROR([strtol is needed])])
AC_CHECK_FUNC([no_such_function], [AC_MSG_ERROR([a probe that should fail did not])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
