"""Objects that a throw can leave partly built, or partly destroyed."""
