"""What needs an edit, which edits meet each need, and what is said of the rest."""
