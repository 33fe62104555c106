/* A path of version 0.1. */
#include "port/mode.hpp"
