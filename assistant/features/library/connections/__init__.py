"""Notion and the hosted notetakers, as sources that arrive by themselves."""
