"""What may throw, and what must be destroyed when it does."""
