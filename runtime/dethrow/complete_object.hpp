/* A path of version 0.1. */
#include "parts/complete_object.hpp"
