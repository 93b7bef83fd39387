"""The Journal page, and the box that the hotkey opens."""
