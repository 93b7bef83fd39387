"""The settings for the sources that the user's state is guessed from."""

from assistant.base.setting import Section, Switch, Text
from assistant.base.values import Ability

RHYTHM = Switch(
    "emotion.rhythm",
    False,
    "From your work rhythm",
    "How often you switch applications, and how long you stay in one. Never your keys.",
    section=Section.SENSES,
    needs=Ability.WINDOWS,
)
CAMERA = Switch(
    "emotion.camera",
    False,
    "From the camera",
    "Your expression, every few seconds. No picture is saved or sent. It needs a 5 MB download.",
    section=Section.SENSES,
)
CAMERA_SOURCE = Text(
    "emotion.camera_source",
    "0",
    "Camera",
    "Its number, from 0; or the path of a video file to stand in for it.",
    section=Section.SENSES,
    shown_when=(CAMERA, (True,)),
)
ALL = (RHYTHM, CAMERA, CAMERA_SOURCE)
