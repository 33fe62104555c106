noinst_LIBRARIES = libports.a
libports_a_SOURCES = ports.cpp ports.hpp

bin_PROGRAMS = show_ports
show_ports_SOURCES = main.cpp
show_ports_LDADD = libports.a
