/* A path of version 0.1. */
#include "unnamed/parameters.hpp"
