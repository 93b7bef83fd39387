"""The one gate: every sensor read and every request passes through here."""
