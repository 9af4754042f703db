"""The music, one tune to a file. The notation is described in score.py."""

from collections.abc import Callable

from score import Tune
from tunes import boss, cave, ending, forge, grove, lab, over_under, rift, title, tunnel, woods

TUNES: dict[str, Callable[[], Tune]] = {
    "title": title.compose,
    "ending": ending.compose,
    "lab": lab.compose,
    "over-under": over_under.compose,
    "woods": woods.compose,
    "tunnel": tunnel.compose,
    "cave": cave.compose,
    "boss": boss.compose,
    "rift": rift.compose,
    "grove": grove.compose,
    "forge": forge.compose,
}
