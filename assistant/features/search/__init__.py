"""The Search page, and searching from the overlay."""
