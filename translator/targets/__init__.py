"""What a target can do, and the diagnostics for what it cannot."""
