"""Speaking aloud. Each voice is another program, which gets its text on standard input."""
