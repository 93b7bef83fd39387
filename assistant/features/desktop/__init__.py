"""Applications, files, sound, the clipboard, the state of the machine, and the shell."""
