"""Reads requests about timers, reminders and lists. Only the worker process imports it.

Each reader takes the wordings that its request may have, and its arguments. A word that is left over makes
the reading a question. The wordings are in `reminder_requests.txt` and `list_requests.txt`.
"""

REMINDER_WORDINGS = "reminder_requests"
LIST_WORDINGS = "list_requests"
