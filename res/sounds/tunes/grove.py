"""Soft, luminous and curious, in F Lydian and in three. The theme keeps reaching for the raised fourth, B."""

from instruments import bell, flute, hum, marimba, pad, pluck
from score import Tune

CHORDS = {
    "Fmaj7": "F2 A3 C4 E4",
    "G/F": "F2 G3 B3 D4",
    "Am": "A2 A3 C4 E4",
    "Em7": "E2 G3 B3 D4",
    "G": "G2 G3 B3 D4",
    "C": "C3 G3 C4 E4",
    "Dm7": "D2 F3 A3 C4",
}
THEME_CHORDS = "Fmaj7 | G/F | Fmaj7 | G/F | Am | Em7 | Fmaj7 | G"
THEME = """
    C5 E5 A5 . . G5 | B5 . . | C5 E5 A5 . C6 A5 | B5 D6 .
    E6 . . C6 A5 . | B5 . . G5 D5 . | E5 . A5 . C6 . | B5 . ."""
COUNTER_LINE = "A4 | - - G4 A4 B4 D5 | C5 | - - B4 A4 G4 B4 | A4 - C5 | B4 - G4 | A4 - F4 | G4 A4 B4"
WANDERING = """
    G5 - - - E5 D5 | E5 - B4 | C5 - - - D5 E5 | A4 - .
    F5 - - - E5 D5 | G5 - E5 | A5 - - - F5 D5 | D5 - ."""


def compose() -> Tune:
    tune = Tune(tempo=90, scale="F G A B C D E", chords=CHORDS, reverb=(2.8, 0.6), beats_per_bar=3)

    theme = tune.part(THEME_CHORDS)
    theme.hold(pad, 0.08)

    wandering = tune.part("C | Em7 | Am | Fmaj7 | Dm7 | C | Dm7 | G")
    wandering.play(flute, 0.2, WANDERING)
    wandering.play(pluck, 0.15, "0' 1 2 3 1' 3", ring=1)
    wandering.hold(hum, 0.26, "0")

    fireflies = tune.part("Am | G | Dm7 | Em7")
    fireflies.play(
        marimba, 0.26, "E6 A5 . . C6 . | D6 G5 . . B5 . | C6 F5 . . A5 . | B5 E5 . . G5 .", echo=(0.75, 0.35)
    )
    fireflies.hold(pad, 0.09, "0'+3")

    reprise = tune.part(THEME_CHORDS)
    reprise.play(flute, 0.13, COUNTER_LINE)
    reprise.hold(pad, 0.06)

    for part in (theme, reprise):
        part.play(bell, 0.26, THEME, ring=1.5, echo=(1, 0.2))
        part.play(marimba, 0.1, ". . 2' . 3' 1'", ring=0.5)
        part.hold(hum, 0.28, "0")

    return tune
