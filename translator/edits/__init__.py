"""Byte edits: spelling, merging and applying them."""
