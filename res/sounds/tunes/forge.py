"""Heavy, in F minor. A great anvil and a small one answer the hammer, and the horn sings a work song."""

from instruments import anvil, bass, drum, gong, growl, horn, pad, pluck, strings, wind
from score import Tune

CHORDS = {
    "Fm": "F2 F3 Ab3 C4",
    "Db": "Db2 F3 Ab3 Db4",
    "Eb": "Eb2 G3 Bb3 Eb4",
    "Bbm": "Bb1 F3 Bb3 Db4",
    "C": "C2 E3 G3 C4",
    "Ab": "Ab2 Eb3 Ab3 C4",
    "Gb": "Gb2 Gb3 Bb3 Db4",
}
THEME_CHORDS = "Fm | - | Db | Eb | Fm | - | Bbm | C"
THEME = """
    F4 - . F4 C4 - Eb4 F4 | Ab4 - G4 Eb4 F4 - - . | F4 - . F4 Db4 - F4 Ab4 | G4 - Eb4 - Bb3 - - .
    F4 - . F4 C4 - Eb4 F4 | C5 - Bb4 G4 Ab4 - - . | Bb4 - Ab4 F4 Db4 - F4 - | E4 - G4 - C4 - - ."""
COUNTER_LINE = "C5 - Ab5 - | F5 - - - . C5 Eb5 F5 | Ab5 - F5 - | Eb5 - - - . Eb5 G5 Bb5 | Ab5 - F5 - | Eb5 - F5 - | Db5 - Bb5 - | G5 E5"
MOLTEN = "Eb5 - - C5 Eb5 - Ab5 - | G5 - - F5 Eb5 - Bb4 - | Db5 - - F5 Bb5 - Ab5 - | F5 - Ab5 - G5 - Eb5 -"


def compose() -> Tune:
    tune = Tune(tempo=100, scale="F Gb G Ab Bb C Db Eb E", chords=CHORDS, reverb=(1.6, 0.4))

    theme = tune.part(THEME_CHORDS)
    theme.hold(pad, 0.07)

    molten = tune.part("Ab | Eb | Bbm | Db Eb")
    molten.play(strings, 0.25, MOLTEN)
    molten.play(pluck, 0.17, "1 2 3 1' 3 2 3 2", ring=0.4)
    molten.play(bass, 0.36, "0 0 0 0")
    molten.play(anvil, 0.09, ". . Eb6 Eb6 . . Eb6 .", ring=0.25)
    molten.play(drum, 0.36, "Ab1 Ab1", ring=0.3)

    # The hammer rests, and the bellows breathe.
    embers = tune.part("Db | Gb | Bbm | C")
    embers.play(gong, 0.3, "Ab4 . F4 . | Bb4 . Db5 . | F5 . Db5 Bb4 | G4 . E4 .", ring=1.8)
    embers.hold(pad, 0.14, "0+2")
    embers.play(wind, 0.08, "F5 .")
    embers.play(anvil, 0.12, ". | . | . | C6 . C6 . C6 C6 C6 C6", ring=0.25)

    reprise = tune.part(THEME_CHORDS)
    reprise.play(strings, 0.13, COUNTER_LINE)

    for part in (theme, reprise):
        part.play(horn, 0.29, THEME)
        part.play(growl, 0.32, "0 - . 0 0 - . 0'")
        part.play(drum, 0.4, "Ab1 . . Ab1 Ab1 . . .", ring=0.3)
        part.play(anvil, 0.24, ". F5 . F5", ring=0.6)
        part.play(anvil, 0.1, ". . . . . . . C6 | . . . . . . . . . . . . . . C6 C6", ring=0.2)

    return tune
