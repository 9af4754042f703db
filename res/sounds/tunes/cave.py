"""Wide and slow, in B minor, with falling water."""

from instruments import bell, drip, flute, gong, hum, pad, pluck, strings
from score import Tune

CHORDS = {
    "Bm9": "B2 F#3 D4 C#5",
    "Gmaj7": "G2 F#3 B3 D4",
    "Em9": "E2 G3 B3 F#4",
    "F#7sus": "F#2 B3 C#4 E4",
    "D": "D2 F#3 A3 D4",
    "A": "A2 E3 A3 C#4",
    "G": "G2 G3 B3 D4",
    "F#m": "F#2 F#3 A3 C#4",
    "Cmaj7": "C3 G3 B3 E4",
}
THEME_CHORDS = "Bm9 | Gmaj7 | Em9 | F#7sus"
THEME = "F#5 . . C#5 D5 . . . | . . B4 . A5 . . . | G5 . . F#5 B4 . . . | . E5 C#5 ."
COUNTER_LINE = ". B4 - - - - A4 F#4 | D4 - - - - F#4 B4 D5 | - - B4 - G4 - E4 G4 | F#4 - - - - - B4 -"
LAKE = "A4 - D5 E5 F#5 - - - | E5 - C#5 B4 A4 - - . | B4 - D5 F#5 G5 - B5 - | A5 - F#5 E5 C#5 - - ."
DRIPS = """
    . . . . . . . . . . . F#6 . . . . | . . . . . . . . . . . . . B6 D6 .
    . . . . . . . . . . . . . E6 . . | . . . A6"""


def compose() -> Tune:
    tune = Tune(tempo=60, scale="B C C# D E F# G A", chords=CHORDS, reverb=(3.8, 0.7))

    theme = tune.part(THEME_CHORDS)
    theme.hold(pad, 0.11)

    lake = tune.part("D | A | G | F#m")
    lake.play(flute, 0.19, LAKE)
    lake.play(pluck, 0.17, "0' 1 2 3 1' 3 2 1", ring=1.3)
    lake.hold(hum, 0.36, "0")

    # C natural lies outside the key, and marks the deepest place.
    depths = tune.part("Cmaj7 | F#7sus")
    depths.play(gong, 0.3, "E4 . B4 G4 | F#4 . C#4 .", ring=3)
    depths.hold(pad, 0.13, "0+1")
    depths.play(drip, 0.09, ". B6 . . . E6 . G6 | . . . F#6 . B6 . .", ring=0.07, echo=(0.375, 0.4))

    reprise = tune.part(THEME_CHORDS)
    reprise.play(strings, 0.11, COUNTER_LINE)
    reprise.hold(pad, 0.08, "1+2")

    for part in (theme, reprise):
        part.play(bell, 0.33, THEME, ring=2, echo=(0.75, 0.45))
        part.play(hum, 0.45, "0", ring=6)
        part.play(drip, 0.1, DRIPS, ring=0.07, echo=(0.375, 0.4))

    return tune
