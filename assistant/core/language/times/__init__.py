"""The one grammar of time. `phrases` finds times in a text; `moments` and `periods` put them on the calendar.

Its rules are in `resources/english/times.txt`, and their functions in `numbers`, `lengths`, `days`, `clocks`,
`repeats` and `joining`.
"""
