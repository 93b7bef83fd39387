"""One folder for each feature. Its `feature` module makes a `Feature` record, and is listed in `app`."""
