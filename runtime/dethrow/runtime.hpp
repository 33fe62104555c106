// The whole C++ runtime, under its own names. Each dialect's header adds that dialect's.
#ifndef DETHROW_RUNTIME_HPP
#define DETHROW_RUNTIME_HPP
#pragma GCC system_header

#include "macros/spelling.hpp"

// A header that C shares has feature tests at most.
#ifdef __cplusplus
#include "port/mode.hpp"

#ifdef DETHROW_NATIVE
#include "native.hpp"
#else
// It may be reached from a header that is included within extern "C".
extern "C++" {
#include "port/builtin_new.hpp"
#include "unnamed/by_instance.hpp"
#include "unnamed/deletion.hpp"
#include "unnamed/finished.hpp"
#include "core/allocas.hpp"
#include "parts/arrays.hpp"
#include "types/cast.hpp"
#include "types/type_id.hpp"
#include "parts/complete_object.hpp"
#include "parts/construction.hpp"
#include "core/specifications.hpp"
#include "unnamed/landing.hpp"
// Hand-written code has no overlay to include this. Only here is its standard library known without a header of that.
#if DETHROW_TARGET_JOINS_UNWINDER
#include "library/adoption.hpp"
#endif
#include "library/compiled_casts.hpp"
#include "library/compiled_throws.hpp"
#include "library/long_jumps.hpp"
#include "unnamed/list.hpp"
#include "parts/captures.hpp"
#include "parts/markers.hpp"
#include "parts/postponed.hpp"
#include "core/once.hpp"
#include "core/room.hpp"
#include "unnamed/parameters.hpp"
#include "unnamed/value.hpp"

#include "macros.hpp"
}
#endif
#endif

// DETHROW_CAPTURE is an init-capture, which both compilers accept in C++11 with a warning.
#if defined(__cplusplus) && __cplusplus < 201402L && (defined(__clang__) || __GNUC__ >= 12)
#pragma GCC diagnostic ignored "-Wc++14-extensions"
#endif

#endif
