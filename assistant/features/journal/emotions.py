"""The labels of GoEmotions (Demszky et al. 2020), in their six groups and neutral."""

NEUTRAL = "neutral"
# The classifier's outputs are in the order of these groups.
GROUPS = {
    "joy": (
        "admiration amusement approval caring desire excitement gratitude joy love optimism pride relief"
    ).split(),
    "anger": ["anger", "annoyance", "disapproval"],
    "surprise": ["confusion", "curiosity", "realization", "surprise"],
    "sadness": ["disappointment", "embarrassment", "grief", "remorse", "sadness"],
    "disgust": ["disgust"],
    "fear": ["fear", "nervousness"],
    NEUTRAL: [NEUTRAL],
}
GROUP_OF = {label: group for group, labels in GROUPS.items() for label in labels}
LABELS = sorted(GROUP_OF)


def valence_of(label: str) -> int:
    """1 for a glad emotion, -1 for a heavy one, and 0 for one that is neither."""
    if label in ("desire", "caring", "approval"):  # to wish, to care or to agree is not to be glad
        return 0
    group = GROUP_OF[label]
    if group in ("surprise", NEUTRAL):  # surprise can go either way
        return 0
    return 1 if group == "joy" else -1
