"""What the assistant takes in of the desktop, and attaches to a question."""
