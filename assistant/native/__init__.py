"""What differs between X11, Wayland, Windows and macOS: one module per capability and platform."""
