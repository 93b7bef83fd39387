"""The readers of files. Only a worker runs them, since a bad file can take long or crash its reader."""
