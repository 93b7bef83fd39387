"""The record of what a feature adds, and the small types that it lists."""
