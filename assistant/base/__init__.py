"""Value types, errors, events, the clock and paths: what every layer shares."""
