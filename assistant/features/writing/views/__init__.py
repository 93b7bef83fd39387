"""The window of actions, the Drafts page, and the Writing page of Settings."""
