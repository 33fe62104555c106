/* A path of version 0.1. */
#include "types/dynamic_type.hpp"
