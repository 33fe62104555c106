"""One file per construct: facts in, edits and diagnostics out."""
