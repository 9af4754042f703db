"""Inviting and heroic, in D major. The theme steps up from a repeated A, and ends open."""

from instruments import bass, bell, drum, flute, horn, marimba, pad, pluck, snare, strings
from score import Tune

CHORDS = {
    "D": "D2 F#3 A3 D4",
    "Em": "E2 G3 B3 E4",
    "F#m": "F#2 F#3 A3 C#4",
    "G": "G2 G3 B3 D4",
    "A": "A2 E3 A3 C#4",
    "Asus": "A2 E3 A3 D4",
    "Bm": "B2 F#3 B3 D4",
    "Bb": "Bb2 F3 Bb3 D4",
    "C": "C3 G3 C4 E4",
}
THEME_CHORDS = "D | Bm | G | A | D | F#m | G | Asus A"
THEME_OPENING = """
    D5 - - A4 E5 - - A4 | F#5 - - - - - E5 D5 | B4 - - D5 G5 - F#5 D5 | E5 - - .
    D5 - - A4 E5 - - A4 | F#5 A5"""
THEME = THEME_OPENING + " | B5 - - A5 G5 - D5 F#5 | E5 - - ."
COUNTER_LINE = """
    F#4 - A4 G4 | F#4 D4 F#4 B4 | G4 - B4 - | A4 - - - A4 B4 C#5 A4
    F#4 - A4 F#4 | A4 - C#5 - | D5 - B4 G4 | A4 - - - A4 G4 F#4 E4"""
JOURNEY = """
    . F#5 B5 - - - A5 F#5 | A5 - F#5 C#5 | . D5 G5 - - - F#5 E5 | F#5 - D5 A4
    . B4 E5 - - - F#5 G5 | F#5 - D5 F#5 | G5 - - A5 B5 - D6 - | C#6 - A5 ."""


def compose() -> Tune:
    tune = Tune(tempo=120, scale="D E F F# G A Bb B C C#", chords=CHORDS, reverb=(1.7, 0.4))

    theme = tune.part(THEME_CHORDS)
    theme.play(horn, 0.3, THEME, octave=-1)
    theme.play(flute, 0.12, THEME)
    theme.hold(pad, 0.07)
    theme.play(bass, 0.32, "0 - - 0 0' - 0 -")
    theme.play(pluck, 0.12, "1' 2' 3' 2' 1' 2' 3' 2'", ring=0.5)
    theme.play(drum, 0.3, "D2 . . . | D2 . . A1", ring=0.3)

    journey = tune.part("Bm | F#m | G | D | Em | Bm | G | A")
    journey.play(flute, 0.25, JOURNEY, echo=(1, 0.15))
    journey.hold(strings, 0.07)
    journey.play(bass, 0.3, "0 - - 0'")
    journey.play(marimba, 0.16, ". 1' . 2' . 3' 2' .", ring=0.35)

    # Two chords borrowed from D minor lift the tune back home.
    bridge = tune.part("Bb | C | Bb C | Asus A")
    bridge.play(bell, 0.32, "D5 - - Bb4 F5 - - . | E5 - - C5 G5 - - . | F5 Bb5 G5 C6 | A5", ring=1.3)
    bridge.hold(pad, 0.11, "0+1+2+3")
    bridge.play(snare, 0.09, ". | . | A6 . A6 . | A6 . A6 A6 A6 . A6 A6 A6 . A6 A6 A6 A6 A6 A6", ring=0.1)

    reprise = tune.part(THEME_CHORDS)
    reprise.play(horn, 0.29, THEME)
    reprise.play(strings, 0.17, COUNTER_LINE)
    reprise.play(pluck, 0.09, "1+2+3 . . 1+2+3 1+2+3 . 1+2+3 .", ring=0.35)
    reprise.play(bass, 0.32, "0 - - 0 0' - 0 -")
    reprise.play(drum, 0.3, "D2 . A1 .", ring=0.25)
    reprise.play(snare, 0.09, ". . . . A6 . . . . . . . A6 . A6 A6", ring=0.1)

    return tune
