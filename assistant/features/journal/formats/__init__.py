"""Readers of other programs' journals. `finder.py` chooses among them."""
