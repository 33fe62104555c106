/* A path of version 0.1. */
#include "port/type_name.hpp"
