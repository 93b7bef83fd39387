"""Choosing and getting the models that run on this machine."""
