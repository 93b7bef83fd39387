"""The Chats page: search, continue, rename and delete."""
