"""Warm, in D major. The title's theme is slowed, and this time comes to rest on its keynote."""

from instruments import bass, bell, flute, horn, marimba, pad, pluck, strings
from score import Tune
from tunes.title import THEME, THEME_CHORDS, THEME_OPENING

CHORDS = {
    "D": "D2 F#3 A3 D4",
    "D/F#": "F#2 F#3 A3 D4",
    "Em7": "E2 G3 B3 D4",
    "F#m": "F#2 F#3 A3 C#4",
    "G": "G2 G3 B3 D4",
    "Gm6": "G2 G3 Bb3 E4",
    "A": "A2 E3 A3 C#4",
    "Asus": "A2 E3 A3 D4",
    "Bm": "B2 F#3 B3 D4",
}
RESOLVED = THEME_OPENING + " | B5 - A5 G5 E5 - - C#5 | D5"
COUNTER_LINE = "F#4 - A4 - | B4 - F#4 - | G4 - B4 - | A4 - G4 E4 | F#4 - A4 - | A4 - C#5 - | D5 B4 A4 G4 | F#4"
MEMORY = "B4 - D5 G5 | F#5 - - E5 D5 - A4 - | G4 - B4 - E5 - D5 - | Bb4 - - D5 E5 - - ."


def compose() -> Tune:
    tune = Tune(tempo=90, scale="D E F# G A Bb B C#", chords=CHORDS, reverb=(2.2, 0.5))

    theme = tune.part(THEME_CHORDS)
    theme.play(bell, 0.36, THEME, ring=1.5)
    theme.play(pluck, 0.15, "0' 1 2 3 1' 3 2 1", ring=0.9)
    theme.hold(pad, 0.06, "0+1+3")

    memory = tune.part("G | D/F# | Em7 | Gm6")
    memory.play(horn, 0.3, MEMORY, octave=-1)
    memory.hold(bass, 0.24, "0")
    memory.play(marimba, 0.1, ". 1'+3' 2'+3' 1'+3'", ring=0.6)

    resolution = tune.part("D | Bm | G | A | D | F#m | G A | D")
    resolution.play(flute, 0.22, RESOLVED)
    resolution.play(strings, 0.12, COUNTER_LINE)
    resolution.play(pluck, 0.11, "0' 1 2 3 1' 3 2 1", ring=0.9)
    resolution.hold(bass, 0.28, "0")

    coda = tune.part("G Gm6 | D")
    coda.play(bell, 0.24, "D6 B5 Bb5 G5 | F#5 A5 D6 .", ring=1.6, echo=(0.5, 0.2))
    coda.hold(pad, 0.1, "0+1+2+3")

    return tune
