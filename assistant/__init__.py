"""A private desktop assistant."""

__version__ = "0.1.0"
