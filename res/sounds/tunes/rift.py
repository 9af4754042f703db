"""Urgent and soaring, in F sharp minor: a chase, a climb up the scale, and open sky in A major."""

from instruments import bass, bell, drum, growl, horn, lead, pad, pluck, snare, strings, wind
from score import Tune

CHORDS = {
    "F#m": "F#2 F#3 A3 C#4",
    "D": "D2 F#3 A3 D4",
    "E": "E2 G#3 B3 E4",
    "C#m": "C#2 G#3 C#4 E4",
    "Bm": "B1 F#3 B3 D4",
    "A": "A2 A3 C#4 E4",
    "E/G#": "G#2 G#3 B3 E4",
    "C#sus": "C#2 G#3 C#4 F#4",
    "C#": "C#2 G#3 C#4 E#4",
}
THEME_CHORDS = "F#m | - | D | E | F#m | - | Bm | C#m"
THEME = """
    F#5 . C#5 F#5 - G#5 A5 - | C#6 - - B5 A5 - G#5 A5 | F#5 - - - . D5 F#5 A5 | G#5 - - E5 - - B4 -
    F#5 . C#5 F#5 - G#5 A5 - | C#6 - - B5 A5 - B5 C#6 | D6 - - B5 - - F#5 - | G#5 - - ."""
COUNTER_LINE = "A4 F#4 | A4 - C#5 - | D5 A4 | B4 G#4 | A4 F#4 | A4 - F#4 E4 | F#4 B4 | C#5 B4 G#4 E4"
CLIMB = """
    B3 - - C#4 D4 - F#4 - | C#4 - - D4 E4 - G#4 - | D4 - - E4 F#4 - A4 - | E4 - - F#4 G#4 - B4 -
    F#4 - - G#4 A4 - C#5 - | G#4 - - A4 B4 - E5 - | A4 - - B4 C#5 - E5 - | B4 C#5 D5 E5 F#5 - G#5 -"""
SKY = "A5 - - E6 | - - D6 C#6 | B5 - - G#5 | E5 - G#5 B5 | A5 - - F#6 | - - E6 D6 | E6 - B5 - | G#5 - B5 -"


def compose() -> Tune:
    tune = Tune(tempo=168, scale="F# G# A B C# D E E#", chords=CHORDS, reverb=(1.5, 0.35))

    chase = tune.part(THEME_CHORDS)

    climb = tune.part("Bm | C#m | D | E | F#m | E/G# | A | E")
    climb.play(horn, 0.28, CLIMB)
    climb.hold(pad, 0.06)
    climb.play(growl, 0.26, "0 . 0 0 0 . 0 0")
    climb.play(drum, 0.32, "B1 B1 B1 B1", ring=0.13)

    sky = tune.part("A | - | E | - | D | - | E | -")
    sky.play(strings, 0.18, SKY)
    sky.play(horn, 0.15, SKY, octave=-1)
    sky.play(bell, 0.09, "1' 2' 3' 1'' 2'' 1'' 3' 2'", ring=0.4)
    sky.play(bass, 0.32, "0 - - 0 - - 0' -")
    sky.play(drum, 0.3, "B1 . . B1 . . . .", ring=0.15)
    sky.play(snare, 0.15, ". A6", ring=0.2)

    ledge = tune.part("D | Bm | C#sus | C#")
    ledge.play(bell, 0.33, "A5 . F#5 . | D5 . F#5 . | G#5 . F#5 . | E#5 . G#5 .", ring=0.8, echo=(0.75, 0.3))
    ledge.hold(pad, 0.11, "0+1+3")
    ledge.play(wind, 0.06, ". | C#7 | - | -")

    reprise = tune.part(THEME_CHORDS)
    reprise.play(strings, 0.14, COUNTER_LINE)

    for part in (chase, reprise):
        part.play(lead, 0.24, THEME, echo=(1.5, 0.18))
        part.play(pluck, 0.15, "3' 1' 2' 3' 1' 2' 3' 2'", ring=0.25)
        part.play(growl, 0.28, "0 0 0' 0 0 0' 0 0'")
        part.play(drum, 0.34, "B1 . . . B1 B1 . .", ring=0.13)
        part.play(snare, 0.15, ". A6 . A6", ring=0.11)

    return tune
