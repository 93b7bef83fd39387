"""The small pieces that every window is made of. Text in them is always plain text."""
