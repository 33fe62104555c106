ACLOCAL_AMFLAGS = -I m4

lib_LTLIBRARIES = libports.la
libports_la_SOURCES = ports.cpp ports.hpp

bin_PROGRAMS = show_ports
show_ports_SOURCES = main.cpp
show_ports_LDADD = libports.la
