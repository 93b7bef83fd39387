"""The rows below the overlay's box."""
