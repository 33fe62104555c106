/* A path of version 0.1. */
#include "types/access.hpp"
