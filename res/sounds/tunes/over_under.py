"""Dark and uneasy, in C Phrygian, over a heartbeat. The semitone clashes are meant."""

from instruments import bell, drum, flute, gong, hum, marimba, pad, pluck, strings, wind
from score import Tune

CHORDS = {
    "Cm": "C2 G3 C4 Eb4",
    "Db/C": "C2 Ab3 Db4 F4",
    "Fm": "F2 Ab3 C4 F4",
    "G7b5": "G2 B3 Db4 F4",
    "Db7": "Db2 B3 Db4 F4",
    "Ab": "Ab2 Ab3 C4 Eb4",
    "Bbm": "Bb1 Bb3 Db4 F4",
    "Db": "Db2 Ab3 Db4 F4",
    "Eb": "Eb2 G3 Bb3 Eb4",
}
THEME_CHORDS = "Cm | Db/C | Fm | G7b5 Db7"
THEME = ". . G4 . . . Eb5 . | Db5 | . . C5 . . Ab4 . G4 | B4 . . . . Db5 . ."
COUNTER_LINE = "C4 - - - Eb4 - G4 - | - - Ab4 - F4 - Db4 - | C4 - - - F4 - - Eb4 | Db4 - F4 - - - Db4 B3"
LAMENT = "Eb5 - - C5 Ab5 - G5 - | F5 - - Db5 Bb4 - - . | C5 - F5 - Ab5 - G5 F5 | F5 - Db5 - Eb5 - Bb4 -"
HEARTBEAT = "C2 . . . . . . . C2 . . . . . . ."
SECOND_BEAT = ". Bb1 . . . . . . . Bb1 . . . . . ."


def compose() -> Tune:
    tune = Tune(tempo=62, scale="C Db Eb F G Ab Bb B", chords=CHORDS, reverb=(2.6, 0.55))

    theme = tune.part(THEME_CHORDS)
    theme.play(gong, 0.3, THEME, ring=2.4, echo=(0.75, 0.25))
    theme.hold(pad, 0.17)
    theme.play(pad, 0.03, ". | C6+Db6 | . | G5+Ab5")
    theme.play(wind, 0.05, ". | . G5 | . | .", ring=5)

    lament = tune.part("Ab | Bbm | Fm | Db Eb")
    lament.play(flute, 0.25, LAMENT, echo=(0.75, 0.2))
    lament.play(pluck, 0.22, "1 2 3 2 1' 3 2 3", ring=1)
    lament.hold(pad, 0.3, "0")

    # The heart stops.
    bridge = tune.part("Db | G7b5")
    bridge.play(bell, 0.22, "Ab5 G5 . . F5 . . . | Db6 B5 . . G5 . . .", ring=1.5, echo=(0.75, 0.4))
    bridge.hold(hum, 0.34, "0+1")
    bridge.play(wind, 0.08, "C6 | -")

    reprise = tune.part(THEME_CHORDS)
    reprise.play(gong, 0.3, THEME, ring=2.4, echo=(0.75, 0.25))
    reprise.play(strings, 0.2, COUNTER_LINE)
    reprise.hold(pad, 0.11, "1+3")
    reprise.play(marimba, 0.07, ". 2'' . 2'' . 2'' . 3''", ring=0.2)

    for part in (theme, reprise):
        part.hold(pad, 0.34, "0")
    for part in (theme, lament, reprise):
        part.play(drum, 0.55, HEARTBEAT, ring=0.22)
        part.play(drum, 0.35, SECOND_BEAT, ring=0.22)

    return tune
