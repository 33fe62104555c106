"""Which warnings are shown, and what each code means."""
