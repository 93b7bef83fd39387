"""What the assistant does, with no window: it runs the same under the tray app, a command or a test."""
