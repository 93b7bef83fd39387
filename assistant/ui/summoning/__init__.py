"""Which of our windows is up, which has the focus, and who gets it back.

`states` decides, without Qt. `summoner` carries its orders out. `window` is what a hotkey's window inherits.
"""
