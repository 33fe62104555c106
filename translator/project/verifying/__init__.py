"""Builds a program natively and translated, and compares their runs."""
