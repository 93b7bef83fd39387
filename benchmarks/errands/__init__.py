"""Everyday errands through `assistant ask` and a real model, each checked by a program."""
