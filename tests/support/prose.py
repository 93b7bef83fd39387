"""Invented prose in two unlike styles."""

TERSE = "I got up late. We had no milk. So I went out and got some. It's cold out there today, you know. " * 4
STIFF = (
    "The committee, having deliberated upon the particulars of the proposal, considers that the expenditure "
    "of additional resources might perhaps be warranted; however, the determination of the amount, which "
    "depends upon circumstances, remains outstanding. "
) * 3
