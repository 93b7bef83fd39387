"""Keeping in step with an account at a service: paced requests, retries, and the pause for a refused key."""
