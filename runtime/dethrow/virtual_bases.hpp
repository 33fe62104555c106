/* A path of version 0.1. */
#include "parts/virtual_bases.hpp"
