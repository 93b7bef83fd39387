"""Background work. What is due derives from the data and the stored runs, so nothing is ever missed."""
