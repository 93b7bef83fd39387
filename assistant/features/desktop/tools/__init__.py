"""The desktop's tools, with a module for each part of the desktop."""
