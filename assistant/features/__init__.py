"""One folder for each feature. A feature returns a `Feature` record and has one line in app.py."""
