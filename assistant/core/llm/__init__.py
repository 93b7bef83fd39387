"""Talking to a chat model, embedded or on an OpenAI-compatible server."""
