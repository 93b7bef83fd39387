"""The library commands for the terminal."""
