"""Push-to-talk, dictation and spoken replies."""
