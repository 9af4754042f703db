"""Driving and menacing, in G minor with a flat second. The theme leans on C sharp, a tritone above the keynote."""

from instruments import drum, gong, growl, horn, lead, pad, snare, strings
from score import Tune

CHORDS = {
    "Gm": "G2 G3 Bb3 D4",
    "Ab": "Ab2 Ab3 C4 Eb4",
    "Eb": "Eb2 G3 Bb3 Eb4",
    "D": "D2 F#3 A3 D4",
    "Cm": "C2 G3 C4 Eb4",
    "Fm": "F2 Ab3 C4 F4",
    "F#dim": "F#2 A3 C4 Eb4",
}
THEME_CHORDS = "Gm | - | Ab | Gm | - | Eb | Ab | D"
THEME = """
    G4 - - G4 Bb4 - C#5 D5 | - - - - . D5 C5 Bb4 | C5 - - Ab4 - - Eb5 - | D5 - . .
    G4 - - G4 Bb4 - C#5 D5 | G5 - - - . G5 F5 Eb5 | Eb5 - - C5 - - Ab4 - | A4 - F#4 -"""
RIFF = "0 . 0 0' . 0 0' . 0 . 0 0' . 0 0' 0"
COUNTER_LINE = """
    D6 Bb5 | . G5 Bb5 D6 G6 - D6 - | Eb6 C6 | . Bb5 A5 G5 A5 Bb5 C6 C#6
    D6 Bb5 | . G5 Bb5 Eb6 - - Bb5 - | C6 Eb6 | D6 C6 A5 F#5"""
ONSLAUGHT = """
    G5 - Eb5 G5 | C6 - - Bb5 Ab5 - G5 - | Ab5 - F5 Ab5 | C6 - - Bb5 Ab5 - F5 -
    G5 - Bb5 Eb6 | C6 - - Bb5 Ab5 - C6 - | A5 - C6 Eb6 | D6 - - ."""
STALKING = "G4 . . Bb4 | . C#5 D5 . | Ab4 . . C5 | . D5 Eb5 . | A4 . . C5 | . Eb5 F#5 . | D5 . F#5 . | A5 . D5 ."


def compose() -> Tune:
    tune = Tune(tempo=144, scale="G Ab A Bb C C# D Eb F F#", chords=CHORDS, reverb=(1.1, 0.3))

    theme = tune.part(THEME_CHORDS)
    theme.hold(pad, 0.08)

    onslaught = tune.part("Cm | - | Fm | - | Eb | Ab | F#dim | D")
    onslaught.play(strings, 0.24, ONSLAUGHT)
    onslaught.play(horn, 0.09, "1+2+3 . . 1+2+3 . . 1+2+3 .")
    onslaught.play(growl, 0.3, "0 0 0' 0 0 0' 0 0'")

    stalking = tune.part("Gm | - | Ab | - | F#dim | - | D | -")
    stalking.play(gong, 0.3, STALKING, ring=1.1)
    stalking.hold(pad, 0.15, "0+1")
    stalking.play(drum, 0.36, "G2 . . D2 . . D2 .", ring=0.22)
    stalking.play(snare, 0.14, ". | . | . | . | . | . | G6 G6 G6 G6 | G6 G6 G6 G6 G6 G6 G6 G6", ring=0.1)

    reprise = tune.part(THEME_CHORDS)
    reprise.play(lead, 0.14, COUNTER_LINE)
    reprise.hold(pad, 0.06)

    for part in (theme, reprise):
        part.play(horn, 0.3, THEME)
        part.play(growl, 0.34, RIFF)
    for part in (theme, onslaught, reprise):
        part.play(drum, 0.38, "Bb1 . . Bb1 Bb1 . . .", ring=0.16)
        part.play(snare, 0.19, ". G6 . G6 | . . G6 . . . G6 G6", ring=0.13)

    return tune
