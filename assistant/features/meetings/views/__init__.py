"""The Meetings page, and the indicator that shows while notes are taken."""
