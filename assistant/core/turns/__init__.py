"""A turn, from the question to the answer."""
