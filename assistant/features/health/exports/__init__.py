"""The exports of WHOOP and Withings. A file is told by its columns, whatever its name and language."""
