"""The labels of GoEmotions (Demszky et al. 2020), in their six groups and neutral."""

GROUPS = {
    "joy": (
        "admiration amusement approval caring desire excitement gratitude joy love optimism pride relief"
    ).split(),
    "anger": "anger annoyance disapproval".split(),
    "surprise": "confusion curiosity realization surprise".split(),
    "sadness": "disappointment embarrassment grief remorse sadness".split(),
    "disgust": "disgust".split(),
    "fear": "fear nervousness".split(),
    "neutral": "neutral".split(),
}
GROUP_OF = {label: group for group, labels in GROUPS.items() for label in labels}
LABELS = sorted(GROUP_OF)
NEUTRAL = "neutral"


def valence_of(label: str) -> int:
    """Surprise can go either way; and to wish, to care or to agree is not to be glad."""
    return (
        0
        if label in ("desire", "caring", "approval")
        else {"joy": 1, "surprise": 0, NEUTRAL: 0}.get(GROUP_OF[label], -1)
    )
