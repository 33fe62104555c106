"""All that is known of each standard library."""
