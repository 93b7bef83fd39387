"""Invented lab reports."""

from reportlab.pdfgen.canvas import Canvas

HEADER = ("Test", "Result", "Flag", "Units", "Reference Interval")
ROWS = (
    ("Hemoglobin", "13.1", "", "g/dL", "13.0 - 17.7"),
    ("WBC", "5.4", "", "x10E3/uL", "3.4-10.8"),
    ("LDL Chol Calc", "162", "High", "mg/dL", "<100"),
    ("HDL Cholesterol", "58", "", "mg/dL", ">39"),
    ("Vitamin D, 25-Hydroxy", "21.4", "Low", "ng/mL", "30.0-100.0"),
    ("Vitamin B12", "412", "", "pg/mL", "232 - 1245"),
    ("C-Reactive Protein", "<0.5", "", "mg/L", "0 - 10"),
    ("eGFR", ">90", "", "mL/min/1.73m2", ">= 60"),
    ("Hepatitis B Surface Ag", "Negative", "", "", "Negative"),
)
RESULTS = {(name, value, unit, span) for name, value, _, unit, span in ROWS}
ABOVE = (
    "Northfield Laboratory",
    "Patient ID: 40417   DOB: 04/05/1985",
    "Collected: 03/17/2026 08:10   Reported: 03/18/2026",
)


def write_pdf(file, rows=(HEADER, *ROWS), above=ABOVE, edges=(50, 230, 300, 350, 450), password=None):
    """Writes a report. Each column is drawn whole before the next, as some programs do."""
    canvas = Canvas(str(file), encrypt=password)
    canvas.setFont("Helvetica", 9)
    for number, line in enumerate(above):
        canvas.drawString(50, 800 - 14 * number, line)
    for column, left in enumerate(edges):
        for number, cells in enumerate(rows):
            canvas.drawString(left, 720 - 16 * number, "".join(cells[column : column + 1]))
    if rows or above:
        canvas.drawString(50, 40, "Page 1 of 1")
    canvas.rect(40, 30, 500, 790)
    canvas.save()
    return file
