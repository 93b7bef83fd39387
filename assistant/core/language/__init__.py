"""Rules of English that several parts share."""
