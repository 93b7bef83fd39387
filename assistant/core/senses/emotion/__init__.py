"""Guessing, from work rhythm and the face, whether the user is stressed or focused."""
