"""Source trees, compile commands, the cache and OUT."""
