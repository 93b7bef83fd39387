"""Finding a face in a camera's frame, and scoring its expression."""
