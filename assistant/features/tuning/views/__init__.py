"""The settings page of self-tuning."""
