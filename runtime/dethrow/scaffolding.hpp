/* A path of version 0.1. */
#include "classic/scaffolding.hpp"
