"""Measures translated programs against native ones, and the translator against the compiler."""
