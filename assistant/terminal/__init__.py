"""What the commands for the terminal share: their arguments, output and questions."""
