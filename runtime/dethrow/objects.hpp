/* A path of version 0.1. */
#include "classic/objects.hpp"
