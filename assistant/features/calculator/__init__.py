"""Arithmetic, units, and the time and date anywhere."""
