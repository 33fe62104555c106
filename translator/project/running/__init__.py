"""Which files are parsed, the processes that parse them, and the cache."""
