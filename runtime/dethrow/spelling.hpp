/* A path of version 0.1. */
#include "macros/spelling.hpp"
