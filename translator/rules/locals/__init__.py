"""Objects with a name: variables and parameters."""
