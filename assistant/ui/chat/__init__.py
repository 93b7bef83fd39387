"""A chat on screen, as the overlay and the Chats page both show it."""
