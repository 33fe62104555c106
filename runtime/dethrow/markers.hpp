/* A path of version 0.1. */
#include "parts/markers.hpp"
