"""How dictations are kept, once the user has chosen to store them. No model gets them."""

from assistant.base.categories import Category

DICTATION_DATA = Category("DICTATIONS", "Dictations", kept_days=7)
