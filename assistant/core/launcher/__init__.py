"""The rows below the overlay's box: where they come from, how they are ranked, and what they do."""
