"""One index over all that the user has said or saved, by keyword and by meaning."""
