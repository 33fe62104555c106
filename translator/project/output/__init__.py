"""What OUT holds, the flags that build it, and how it is written."""
