// The whole C++ runtime, under its own names. Each dialect's header adds that dialect's.
#ifndef DETHROW_RUNTIME_HPP
#define DETHROW_RUNTIME_HPP
#pragma GCC system_header

#include "spelling.hpp"

// A header that C shares has feature tests at most.
#ifdef __cplusplus
#include "mode.hpp"

#ifdef DETHROW_NATIVE
#include "native.hpp"
#else
// It may be reached from a header that is included within extern "C".
extern "C++" {
#include "allocation.hpp"
#include "arrays.hpp"
#include "cast.hpp"
#include "complete_object.hpp"
#include "construction.hpp"
#include "handlers.hpp"
#include "landing.hpp"
#include "library/compiled_casts.hpp"
#include "library/compiled_throws.hpp"
#include "list.hpp"
#include "markers.hpp"
#include "once.hpp"
#include "parameters.hpp"
#include "value.hpp"

#include "macros.hpp"
}
#endif
#endif

// DETHROW_CAPTURE is an init-capture, which both compilers accept in C++11 with a warning.
#if defined(__cplusplus) && __cplusplus < 201402L && (defined(__clang__) || __GNUC__ >= 12)
#pragma GCC diagnostic ignored "-Wc++14-extensions"
#endif

#endif
