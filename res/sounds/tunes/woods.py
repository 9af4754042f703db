"""A night forest in E minor, moving in a quick three, with crickets."""

from instruments import bass, bell, brush, cricket, drum, flute, lead, marimba, pad, pluck, strings
from score import Tune

CHORDS = {
    "Em": "E2 G3 B3 E4",
    "C": "C2 G3 C4 E4",
    "G": "G2 G3 B3 D4",
    "Am": "A2 A3 C4 E4",
    "Bm": "B2 F#3 B3 D4",
    "D": "D2 F#3 A3 D4",
    "Bsus": "B2 F#3 B3 E4",
    "B": "B2 F#3 B3 D#4",
}
THEME_CHORDS = "Em | - | C | - | G | - | Am | - | C | - | Bm | -"
THEME = """
    B4 | F#5 G5 - | E5 | - . . | . . B4 | D5 - A5
    G5 - E5 | - - . | . . G5 | B5 - E5 | F#5 | D5 - ."""
BASS_LINE = """
    E2 | B2 - E2 | C2 | G2 - C3 | G2 | D3 - B2
    A2 | E2 - A2 | C3 | G2 - C3 | B2 | F#2 - D2"""
HARP = """
    E3 B3 E4 G4 E4 B3 | F#4 . E4 B3 G3 B3 | E3 G3 C4 E4 C4 G3 | B3 . E4 C4 G3 C4
    D3 G3 B3 D4 B3 G3 | A4 . G4 D4 B3 D4 | E3 A3 C4 E4 C4 A3 | G4 . E4 C4 A3 C4
    E3 G3 C4 E4 C4 G3 | B3 . E4 C4 G3 C4 | F#3 B3 D4 F#4 D4 B3 | A4 . F#4 D4 B3 F#3"""
COUNTER_LINE = """
    G4 | B4 | - - A4 | G4 A4 C5 | B4 - G4 | B4
    C5 | - B4 A4 | E4 | G4 | B4 - A4 | F#4"""
DANCE = """
    D5 - G5 - A5 B5 | G5 - D5 | F#5 - A5 - F#5 E5 | D5 - . | E5 - G5 - A5 B5 | G5 - E5 | C6 - B5 - A5 G5 | E5 - .
    C5 - E5 - G5 A5 | C6 - A5 | B5 - G5 - F#5 G5 | E5 - B4 | C5 E5 G5 | E5 - G5 | A5 - F#5 | D5 - ."""


def compose() -> Tune:
    tune = Tune(tempo=156, scale="E F# G A B C D D#", chords=CHORDS, reverb=(1.6, 0.4), beats_per_bar=3)

    theme = tune.part(THEME_CHORDS)
    theme.hold(pad, 0.08, "1+3")

    dance = tune.part("G | - | D | - | Em | - | C | - | Am | - | Em | - | C | - | D | -")
    dance.play(lead, 0.25, DANCE)
    dance.play(marimba, 0.13, ". 1'+2'+3' 1'+2'+3'", ring=0.3)
    dance.play(bass, 0.42, "0 - . | 0' - .")
    dance.play(drum, 0.22, "A2 . . | A2 . E2", ring=0.15)

    clearing = tune.part("Am | - | Em | - | C | - | Bsus | B")
    clearing.play(bell, 0.26, "E6 . C6 | A5 | B5 . G5 | E5 | G5 . C6 | E6 | B5 . F#5 | D#5", ring=1.4, echo=(2, 0.3))
    clearing.hold(pad, 0.09, "0+1+3")
    clearing.play(cricket, 0.025, ". B7 | B7 . . | . | . . B7", ring=0.15)

    reprise = tune.part(THEME_CHORDS)
    reprise.play(strings, 0.13, COUNTER_LINE)

    for part in (theme, reprise):
        part.play(flute, 0.22, THEME, echo=(2, 0.2))
        part.play(bass, 0.42, BASS_LINE)
        part.play(pluck, 0.17, HARP, ring=0.6)
        part.play(brush, 0.04, ". . A7 . A7 G7", ring=0.08)
        part.play(cricket, 0.025, ". | . B7 | . | . B7 | B7 | .", ring=0.15)

    return tune
