"""What a class declares to the runtime."""
