"""`--classic`: output in a dialect's documented vocabulary alone, whose objects register themselves."""
