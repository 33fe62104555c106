"""Objects with no name: temporaries, by-value arguments, lists and captures."""
