/* A path of version 0.1. */
#include "unnamed/landing.hpp"
