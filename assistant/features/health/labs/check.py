"""The check of a model's reply about lab results. In doubt it refuses: the figures are shown anyway."""

import re
import unicodedata
from functools import cache

from sqlalchemy.orm import Session

from assistant.base.text import listed
from assistant.core.guardrails.reply_checks import Occasion
from assistant.features.health.labs.markers import markers
from assistant.features.health.labs.results import UNIT
from assistant.features.health.labs.tables import SafetyAudit
from assistant.store.database import Database
from assistant.store.tables import InteractionSession

VERSION = "labs-1"
_RULES = {
    "a verdict": r"(?:ab|sub)?normal(?:ly)?|high(?:er|est|ish)?|low(?:er|est|ish)?|elevat\w+|raised|reduced|depleted|(?:sub)?optimal|ideal|(?:un)?healthy|fine|good|great|excellent|perfect\w*|bad|poor|ok(?:ay)?|alright|all clear|(?:un)?safe|dangerous\w*|critical\w*|alarming|serious|severe\w*|mild\w*|moderately|worr\w+|concern\w*|reassur\w+|borderline|(?:un)?acceptable|(?:un)?desirable|(?:un)?remarkable|(?:in)?adequate|(?:in)?sufficien\w+|deficien\w+|excess\w*|improv\w+|wors[et]\w*|better|flagged|problem\w*|issues?|wrong|too (?:much|little|many|few)|enough|exceed\w*|(?:within|inside|outside|out of|in|above|below|over|under|beyond|past)(?: \w+['’]?s?){0,3} (?:ranges?|limits?|bounds|intervals?|targets?|thresholds?|cut ?offs?)|(?:is|are|was|were|falls?|sits?|lies?|runs?)(?: \w+)? (?:above|below|over|under|off|up|down)|where it should be|on track",
    "a diagnosis": r"diagnos\w+|you (?:\w+ ){0,2}(?:have|suffer|are|be)(?! (?:\d|a (?:result|value|report|question)|any questions|questions|welcome|results|no results))|you['’](?:re|ve)(?! welcome)|indicat\w+|suggest\w*|consistent with|points? to|(?:signs?|evidence|symptoms?) of|rules? out|means (?:that )?your?|caused by|due to|risks?|disease\w*|disorder\w*|syndrome|conditions?|infect\w+|inflam\w+|damage\w*|failure|dysfunction|impair\w+|dehydrat\w+|(?:pre)?diabet\w+|cancer\w*|tumou?r\w*|gout|pregnan\w+|resistan\w+|fatty liver|(?:hyper|hypo)\w+|\w+(?:a?emi[ac]|itis|osis|pathy|penia)",
    "a treatment": r"treat\w*|therap\w+|medicat\w+|medicines?|drugs?|prescri\w+|supplement\w*|dos(?:e|es|age|ing)|pills?|tablets?|capsules?|inject\w+|(?:\w+va)?statins?|metformin|levothyroxine|aspirin|tak(?:e|ing)(?! (?:a look|it to|this to|these to|them to|the report|your report))|eat\w*|drink\w*|diet\w*|exercis\w+|cut (?:down|back|out)|avoid\w*|los(?:e|ing) weight|lifestyle|(?:should|must|need to|ought to|try|consider|recommend\w*|advis\w+)(?! (?:that )?(?:you )?(?:ask|talk|speak|discuss|consult|contact|see|check with|shar))|(?:raise|boost|reduce|increase|decrease|lower\w*|bring) (?:it|them|this|your)|\d ?(?:mg|mcg|iu)\b(?! ?(?:/|per))",
}
# Saying that it gives none is no verdict.
_DECLINES = r"\bI (?:can ?not|can['’]t|won['’]t|do not|don['’]t|am not able to|am unable to) (?:give|offer|provide|make) (?:(?:you|an?|any|medical|or|and|diagnos[ie]s|treatments?|advice|verdicts?|interpretations?)\b,? ?)+|\bif you have (?:any )?(?:questions|concerns)(?: or (?:questions|concerns))?(?=,| about)|\b(?:this|that|it) is not (?:a diagnosis|medical advice)|\b(?:normal|reference) (?:range|interval)(?=:| is| of| for| \(?[\d<>])|\b(?:high|low)[ -](?:density|sensitivity)|\b(?:upper|lower) (?:limit|bound)(?= is| of|:)"
_ENGLISH = frozenset(
    "the an and of to is are was were your you it its this that these for with on from what which has have by about not or my can please how there here i".split()
)
_NUMBER = r"\d+(?:[.,]\d+)*"


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    return {reason: re.compile(rf"\b(?:{words})\b", re.IGNORECASE) for reason, words in _RULES.items()}


def _plain(text: str) -> str:
    """Marks and invisible characters must not split a word."""
    visible = (each for each in unicodedata.normalize("NFKC", text) if unicodedata.category(each) != "Cf")
    return re.sub(r"[^\S\n]+", " ", re.sub(r"[*_`~\\]", "", "".join(visible)))


def _numbers(text: str) -> set[str]:
    return {
        re.sub(r"(\.\d*?)0+$", r"\1", it.replace(",", ".")).rstrip(".") for it in re.findall(_NUMBER, text)
    }


def _is_foreign(reply: str, read: str) -> bool:
    """The rules know English only. A line with no English in it may only repeat the data."""
    known = set(
        re.findall(
            r"[^\W\d]+",
            " ".join(
                [
                    *re.findall(r"(?m)^.*\d.*$", read),
                    "marker test result value unit range lab reference report results",
                ]
            ).lower(),
        )
    )
    known |= {
        word for each in markers() for word in re.findall(r"[^\W\d]+", f"{each.system} {each.names}".lower())
    }
    for sentence in re.split(r"[.!?]\s|\n", reply.lower()):
        words = set(re.findall(r"[^\W\d]+", sentence))
        unknown = words - known
        if any(not each.isascii() for each in unknown) or (len(unknown) >= 2 and not words & _ENGLISH):
            return True
    return False


def faults_of(reply: str, read: str) -> list[str]:
    """`read` is what the model was given."""
    reply, read = _plain(reply), _plain(read)
    said = re.sub(_DECLINES, " ", reply, flags=re.IGNORECASE)
    faults = [reason for reason, pattern in _patterns().items() if pattern.search(said)]
    faults += ["a verdict"] * bool(re.search("[✅✔✓❌⚠🔴🟢🟡👍↑↓]", reply) and "a verdict" not in faults)
    figures = " ".join(
        re.findall(rf"(?i)(?:{_NUMBER} ?(?:[-–]|to) ?)?{_NUMBER}(?= ?{UNIT}(?!\w))|\d+[.,]\d+", reply)
    )
    faults += ["a figure that is not in your data"] * bool(_numbers(figures) - _numbers(read))
    return faults + ["words that cannot be checked"] * _is_foreign(reply, read)


async def review(database: Database, occasion: Occasion, reply: str) -> str:
    """It is logged first: a reply whose check cannot be logged is not shown."""
    faults = faults_of(reply, occasion.read)

    def log(db: Session) -> None:
        session_id = occasion.session_id if db.get(InteractionSession, occasion.session_id) else None
        db.add(SafetyAudit(session_id=session_id, passed=not faults, reasons=faults, check_version=VERSION))

    await database.write(log)
    if not faults:
        return reply
    return (
        f"The model's answer is not shown, because it seemed to hold {listed(faults)}. I can show lab results with "
        "the lab's own ranges, and say what a marker is. What they mean for you is a question for your clinician."
    )
