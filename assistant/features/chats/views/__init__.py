"""The Chats page."""
