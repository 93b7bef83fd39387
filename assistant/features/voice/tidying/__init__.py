"""Turns what was said into what was meant. It only deletes and punctuates, with no language model."""
