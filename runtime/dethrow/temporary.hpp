/* A path of version 0.1. */
#include "unnamed/temporary.hpp"
