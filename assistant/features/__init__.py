"""One folder for each feature. Its `feature` module makes a `Feature` record, and has one line in app.py."""
