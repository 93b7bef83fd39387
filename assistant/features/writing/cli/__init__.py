"""The writing commands for the terminal."""
