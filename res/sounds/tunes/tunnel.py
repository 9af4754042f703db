"""A sprint in A minor, over a bass in eighths."""

from instruments import bell, brush, drum, growl, horn, lead, marimba, pad, pluck, snare
from score import Tune

CHORDS = {
    "Am": "A2 A3 C4 E4",
    "F": "F2 A3 C4 F4",
    "Dm": "D2 A3 D4 F4",
    "Em": "E2 G3 B3 E4",
    "G": "G2 G3 B3 D4",
    "C": "C3 G3 C4 E4",
    "Esus": "E2 A3 B3 E4",
    "E": "E2 G#3 B3 E4",
}
THEME_CHORDS = "Am | - | F | - | Dm | - | Em | G"
THEME = """
    E5 - - A5 - - B5 C6 | - . . . | A5 - - E5 - - F5 C5 | - . . .
    D5 - - F5 - - C6 A5 | - - . . . . F5 A5 | G5 - - E5 - - B5 - | - . D5 B4"""
ENGINE = """
    A2 A2 A3 A2 A2 A3 A2 E3 | A2 A2 A3 A2 A2 A3 G3 E3 | F2 F2 F3 F2 F2 F3 F2 C3 | F2 F2 F3 F2 F2 F3 E3 C3
    D2 D2 D3 D2 D2 D3 D2 A2 | D2 D2 D3 D2 D2 D3 C3 A2 | E2 E2 E3 E2 E2 E3 E2 B2 | G2 G2 G3 G2 G2 D3 B2 G2"""
COUNTER_LINE = """
    A4 | . E4 A4 B4 C5 B4 A4 G4 | A4 | . C4 F4 G4 A4 G4 F4 E4
    F4 | . D4 F4 A4 D5 - C5 - | B4 G4 | D4 E4 G4 -"""
DAYLIGHT = """
    G5 - - - E5 G5 - C6 | B5 - - G5 - - D5 - | F5 - - - D5 F5 - A5 | E5 - - C5 - - A4 -
    A4 C5 F5 - A5 - G5 F5 | G5 - E5 - C5 - E5 G5 | B5 - - G5 - - D6 - | B5 - - - G#5 - E5 -"""
LIGHTS = "A5 . F5 . | D5 | C6 . A5 . | F5 | E6 . C6 . | A5 | B5 . A5 . | G#5 . B5 ."


def compose() -> Tune:
    tune = Tune(tempo=150, scale="A B C D E F G G#", chords=CHORDS, reverb=(0.9, 0.3))

    theme = tune.part(THEME_CHORDS)
    theme.hold(pad, 0.1)

    daylight = tune.part("C | G | Dm | Am | F | C | G | E")
    daylight.play(horn, 0.2, DAYLIGHT)
    daylight.play(marimba, 0.14, "1' 2' 3' 1' 2' 3' 1' 2'", ring=0.22)
    daylight.play(growl, 0.3, "0 - - 0 - - 0' 0")

    bridge = tune.part("Dm | - | F | - | Am | - | Esus | E")
    bridge.play(bell, 0.33, LIGHTS, ring=0.9, echo=(0.75, 0.35))
    bridge.hold(pad, 0.11, "1+3")
    bridge.play(pluck, 0.3, "0' . . 0' . . 0' .", ring=0.26)
    bridge.play(snare, 0.12, ". | . | . | . | . | . | A6 A6 A6 A6 | A6 A6 A6 A6 A6 A6 A6 A6", ring=0.1)

    reprise = tune.part(THEME_CHORDS)
    reprise.play(horn, 0.18, COUNTER_LINE)
    reprise.hold(pad, 0.07)

    for part in (theme, reprise):
        part.play(lead, 0.21, THEME, echo=(1.5, 0.28))
        part.play(pluck, 0.46, ENGINE, ring=0.26)
    for part in (theme, daylight, reprise):
        part.play(drum, 0.4, "B1 B1 B1 B1", ring=0.14)
        part.play(brush, 0.15, ". A6 . A6", ring=0.13)
        part.play(brush, 0.05, ". . C8 . . . C8 C8 . . C8 . . . C8 C8", ring=0.05)

    return tune
