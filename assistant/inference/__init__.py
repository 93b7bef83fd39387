"""Models: the catalogue, downloads, and the worker processes that run them."""
