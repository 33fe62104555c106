/* A path of version 0.1. */
#include "port/jump.h"
