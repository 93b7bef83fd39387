"""How the app is set off from outside: by a hotkey, a tray item or a command."""
