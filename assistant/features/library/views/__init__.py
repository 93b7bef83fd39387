"""The library's Qt code: its page, its card on the Today page, and the window of a cited passage."""
