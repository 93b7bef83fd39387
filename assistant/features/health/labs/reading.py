"""Finding the results in a table."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from assistant.base.errors import InvalidInput
from assistant.base.text import one_line, storable
from assistant.core.files.bundles import Member
from assistant.core.files.cells import BLANKS, BadCell, Times
from assistant.core.files.dates import DATE
from assistant.core.files.sheets import folded, sheets_of
from assistant.features.health.labs.markers import marker_of
from assistant.features.health.labs.results import FLAG, RANGE, UNIT, VALUE, PrintedResult

OF_DAY = "on "
MAX_RESULTS, MAX_TEXT = 5000, 300
MAX_ROWS = 10 * MAX_RESULTS  # with headings, comments and empty rows
_HEADERS = {
    "name": "test|tests|testname|analyte|marker|markername|biomarker|component|parameter|name|investigation|analysis|examination|untersuchung|analyse|examen|prueba|exame|labtest|description",
    "value": "result|results|value|yourvalue|yourresult|resultvalue|currentresult|currentresultandflag|inrange|outofrange|observedvalue|ergebnis|wert|messwert|resultat|resultats|resultado|valor",
    "unit": "unit|units|uom|einheit|unite|unites|unidad|unidades|unidade",
    "range": "range|refrange|reference|referencerange|referenceranges|referenceinterval|refinterval|referencevalues|normalrange|normalvalues|standardrange|labrange|biologicalreferenceinterval|referenzbereich|referenz|normbereich|normwert|valeursdereference|valoresdereferencia",
    "low": "low|min|reflow|refmin|rangelow|referencelow|referencemin|referencerangelow|lowerlimit",
    "high": "high|max|refhigh|refmax|rangehigh|referencehigh|referencemax|referencerangehigh|upperlimit",
    "date": "date|collected|collectiondate|datecollected|testdate|sampledate|datum|fecha|data",
}
_KEYS = {name: key for key, names in _HEADERS.items() for name in names.split("|")}
_UNCLEAR = "Its date, “{}”, can be read with the day or the month first, or not at all."
_SAMPLED = r"collect|drawn|sampl|specimen|taken|entnahme|abnahme|prélève|extracción|coleta"


@dataclass(frozen=True)
class ParsedReport:
    file_name: str
    results: list[PrintedResult]
    skipped: list[tuple[str, str]] = field(default_factory=list)
    date_problem: str = ""
    stated_day: str = ""  # what the file itself says of its date, once the user has given another
    is_dated_by_user: bool = False

    def dated(self, day: date | None) -> "ParsedReport":
        """Among results of several days, it is only the day of those that have none."""
        is_mixed = len({each.taken_on for each in self.results}) > 1
        results = [it if is_mixed and it.taken_on else replace(it, taken_on=day) for it in self.results]
        stated_day = "" if is_mixed else self.own_day
        return replace(self, results=results, date_problem="", stated_day=stated_day, is_dated_by_user=True)

    @property
    def own_day(self) -> str:
        """The file's one date, or its words for one that can be read two ways. Empty where it has none."""
        if self.is_dated_by_user:
            return self.stated_day
        days = {each.taken_on for each in self.results}
        if len(days) == 1 and (day := days.pop()):
            return day.isoformat()
        return quoted[1] if (quoted := re.search("“(.*)”", self.date_problem)) else ""


def tidy(text: str) -> str:
    return one_line(storable(text).replace("\0", ""), MAX_TEXT)


def columns(header: Sequence[str]) -> list[str] | None:
    """The key of each column, or nothing for one that is not read."""
    keys = [_KEYS.get(folded(each[:80]), "") for each in header]
    if "value" not in keys:  # a column for each day, perhaps
        keys = [
            f"{OF_DAY}{it.strip()}" if re.fullmatch(DATE, it.strip()) else key
            for key, it in zip(keys, header, strict=True)
        ]
    has_values = "value" in keys or any(each.startswith(OF_DAY) for each in keys)
    return keys if "name" in keys and has_values and {"unit", "range", "low", "high"} & set(keys) else None


def by_column_of_day(cells: dict[str, str]) -> list[dict[str, str]]:
    """A row with a column for each day, as a row for each."""
    days = {key.removeprefix(OF_DAY): it for key, it in cells.items() if key.startswith(OF_DAY)}
    return [cells | {"value": value, "date": day} for day, value in days.items()] or [cells]


def of_cells(cells: dict[str, str]) -> PrintedResult | None:
    """The lab's flags are its verdicts, and are not copied."""
    name, value, unit, span = (tidy(cells.get(key, "")) for key in ("name", "value", "unit", "range"))
    name = re.sub(r"(?<=\S)(?: 0\d(?:, ?0\d)*|:)$", "", name)  # a footnote's number
    name += " (urine)" * bool(
        name and re.search(r"(?i)/[hl]pf", f"{unit} {span} {value}") and "urin" not in name.lower()
    )
    if not unit and (only_unit := re.fullmatch(rf"(?i)({UNIT})(?: \(calc\))?", span)):
        span, unit = "", only_unit[1]
    if whole := re.fullmatch(rf"(?i)({VALUE})(?: ?{FLAG}| -+(?!\S))?(?: ?({UNIT}))?(?: {FLAG})?", value):
        value, unit = whole[1], unit or whole[2] or ""
    if not unit and (with_unit := re.fullmatch(rf"(?i)({RANGE}) (?P<unit>{UNIT})(?: \(calc\))?", span)):
        span, unit = with_unit[1], with_unit["unit"]
    low, high = (
        it if (it := tidy(cells.get(key, ""))).lower() not in BLANKS else "" for key in ("low", "high")
    )
    span = span or (f"{low} – {high}" if low and high else f"≥ {low}" if low else f"≤ {high}" if high else "")
    return (
        PrintedResult(name, value, unit, span)
        if name.strip("-: ") and value.lower() not in BLANKS - {"none"}
        else None
    )


def date_in(lines: Iterable[str]) -> tuple[date | None, str]:
    """That of the sample, else the report's, and never a birthday. Or why there is none."""
    dates, start = [], rf"{DATE}|\d\d?-[A-Za-z]{{3}}-\d\d"
    for line in lines:
        labels = re.split(start, line)
        dates += [
            (label[-40:], found[0]) for label, found in zip(labels, re.finditer(start, line), strict=False)
        ]
    usable = [
        each
        for each in dates
        if not re.search(r"(?i)birth|born|d\.?o\.?b|geb|naiss|né|nac|previous", each[0])
    ]
    ranked = (
        text
        for words in (_SAMPLED, r"report|date|datum|fecha")
        for label, text in usable
        if re.search(f"(?i){words}", label)
    )
    if (chosen := next(ranked, None)) is None:
        return None, "No date was found in it."
    for cells in ([chosen], [text for _, text in dates]):
        try:
            return Times(cells).of(chosen).date(), ""
        except BadCell:
            break
        except InvalidInput:
            continue
    return None, _UNCLEAR.format(chosen)


def _is_unclear(day: str) -> bool:
    try:
        Times([day])
    except InvalidInput:
        return True
    return False


def is_report(results: Sequence[PrintedResult]) -> bool:
    return any(marker_of(each.name) or re.fullmatch(f"(?i){RANGE}", each.reference_range) for each in results)


def limited(found: ParsedReport) -> ParsedReport:
    if len(found.results) > MAX_RESULTS:
        raise InvalidInput(f"It has more than {MAX_RESULTS:,} results, which is the limit.")
    return replace(found, results=list(dict.fromkeys(found.results)))


def from_table(member: Member) -> ParsedReport | None:
    results, skipped, problem = list[PrintedResult](), list[tuple[str, str]](), ""
    for sheet in sheets_of(member, columns, most_rows=MAX_ROWS):
        rows = [
            (line, cells)
            for line, row in sheet.rows
            for cells in by_column_of_day(
                {key: it for key, it in zip(sheet.layout, row, strict=True) if key and it}
            )
        ]
        day, problem = date_in(map(" ".join, sheet.above))
        dates = {cells["date"] for _, cells in rows if "date" in cells}
        if len(dates) == 1 and _is_unclear(only := min(dates)):
            day, problem = None, _UNCLEAR.format(only)  # it is left for the user to give
            rows = [(line, {key: it for key, it in cells.items() if key != "date"}) for line, cells in rows]
        times = Times(cells.get("date", "") for _, cells in rows)
        skipped += sheet.skipped
        skipped += sheet.columns_left_out([at for at, key in enumerate(sheet.layout) if key])
        for line, cells in rows[: MAX_RESULTS + 1]:
            try:
                if not "".join(cells.values()).strip("-:"):
                    continue  # the rule under a Markdown table's header
                if result := of_cells(cells):
                    results.append(
                        replace(result, taken_on=times.of(cells["date"]).date() if "date" in cells else day)
                    )
                elif cells.keys() <= {"name", "date"} and "name" in cells:
                    skipped.append((sheet.where(line), f"“{one_line(cells['name'], 60)}” has no result."))
                else:
                    skipped.append(
                        (sheet.where(line), f"It has no {'result' if 'name' in cells else 'name'}.")
                    )
            except BadCell as fault:
                skipped.append((sheet.where(line), f"{fault}."))
    undated = sum(not each.taken_on for each in results)
    problem = (
        f"{undated} of its {len(results)} results have no date."
        if 0 < undated < len(results)
        else problem * bool(undated)
    )
    return limited(ParsedReport(member.name, results, skipped, problem)) if is_report(results) else None
