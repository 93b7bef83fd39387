"""How memories are shared and kept."""

from assistant.base.categories import Category

MEMORY_DATA = Category("MEMORY", "Memories", shares="Those that fit a question.", is_saved_on_purpose=True)
