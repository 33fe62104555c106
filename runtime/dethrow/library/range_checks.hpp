// Released under this path. library/standard_errors.hpp has taken its place.
#include "prelude.hpp"
