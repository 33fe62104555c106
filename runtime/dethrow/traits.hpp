/* A path of version 0.1. */
#include "core/traits.hpp"
