"""Stands in front of the compiler, as ccache does."""
