"""Takes a meeting's notes on this machine, and files them in the library."""
