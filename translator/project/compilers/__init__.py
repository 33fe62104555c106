"""Compile commands, their flags, and what the compiler says of itself."""
