# CXX="dethrow launch --root $PWD -- g++" meson setup build && meson compile -C build
project('ports', 'cpp', default_options: ['cpp_std=c++17', 'cpp_eh=none', 'cpp_rtti=false', 'werror=true'])

compiler = meson.get_compiler('cpp')
assert(compiler.has_function('strtol', prefix: '#include <stdlib.h>'))
assert(not compiler.has_header('no_such_header.h'))

headers = include_directories('include')
ports = static_library('ports', 'src/ports.cpp', include_directories: headers)
executable('show_ports', 'src/main.cpp', include_directories: headers, link_with: ports, cpp_pch: 'pch/common.hpp')
