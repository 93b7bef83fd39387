"""The journal: entries, what is read from them, daily and weekly reviews, and importing."""
