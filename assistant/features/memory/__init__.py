"""What the assistant remembers of the user: what they told it, and preferences that it has noticed."""
