/* A path of version 0.1. */
#include "unnamed/allocation.hpp"
