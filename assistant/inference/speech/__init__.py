"""Speech to text. All but `client`, `languages` and `models` run in a worker."""
