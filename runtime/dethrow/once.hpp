/* A path of version 0.1. */
#include "core/once.hpp"
