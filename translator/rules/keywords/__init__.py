"""Keywords and specifications: try, catch, throw, new, dynamic_cast, typeid and noexcept."""
