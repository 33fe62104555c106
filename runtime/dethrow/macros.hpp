// What neither dialect can say, and what both are made of. docs/macros.md describes each macro.
// Each has two definitions: under DETHROW_NATIVE, the C++ that it stands for; and otherwise its emulation.
// No expansion has a comma outside parentheses, since it may become the argument of a user's macro.
#ifndef DETHROW_MACROS_HPP
#define DETHROW_MACROS_HPP
#pragma GCC system_header

#include "macros/each.h"

#include "macros/allocation.hpp"
#include "macros/classes.hpp"
#include "macros/exceptions.hpp"
#include "macros/library.hpp"
#include "macros/locals.hpp"
#include "macros/markers.hpp"
#include "macros/parts.hpp"
#include "macros/retired.hpp"
#include "macros/specifications.hpp"
#include "macros/types.hpp"
#include "macros/unnamed.hpp"

#endif
