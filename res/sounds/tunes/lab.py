"""Cool and curious, in D Dorian. The bell's phrases end on a question."""

from instruments import bass, bell, brush, drip, drum, flute, lead, marimba, pad, pluck
from score import Tune

CHORDS = {
    "Dm9": "D2 F3 A3 E4",
    "G6": "G2 G3 B3 E4",
    "Fmaj7": "F2 A3 C4 E4",
    "Em7": "E2 G3 B3 D4",
    "Asus": "A2 A3 D4 E4",
    "Am7": "A2 G3 C4 E4",
    "C": "C3 G3 C4 E4",
    "G": "G2 G3 B3 D4",
}
THEME_CHORDS = "Dm9 | - | G6 | - | Fmaj7 | - | Em7 | Asus"
THEME = ". . A5 F5 | E5 . . . | . D5 E5 B5 | . | . . C6 A5 | E5 . . F5 | G5 . . D5 | E5 . . ."
BASS_LINE = "D2 - - A2 | D3 - . . | G2 - - D3 | B2 - . . | F2 - - C3 | A2 - . . | E2 - - G2 | A2 - - ."
TICKING = """
    D4 . A4 . . F4 . A4 | . . E4 . A4 . . . | D4 . B4 . . G4 . B4 | . . E4 . B4 . . .
    C4 . A4 . . F4 . A4 | . . E4 . A4 . . . | B3 . G4 . . E4 . G4 | . . D4 . E4 . . ."""
COUNTER_LINE = (
    "D5 - . . | . . A4 C5 B4 - A4 - | B4 - - . | . G4 B4 D5 E5 - D5 - | C5 - . . | . A4 C5 A4 | B4 - G4 - | A4"
)
ANSWER = """
    E5 . E5 G5 - E5 C5 - | D5 - E5 - - - . . | B4 . B4 D5 - B4 G4 - | A4 - B4 - - - . .
    A4 . C5 E5 - F5 A5 - | G5 - - E5 - - C5 - | D5 - G5 B5 - A5 G5 - | D5 - - ."""


def compose() -> Tune:
    tune = Tune(tempo=128, scale="D E F G A B C", chords=CHORDS, reverb=(1.4, 0.4))

    theme = tune.part(THEME_CHORDS)
    theme.play(bell, 0.34, THEME, ring=1.3, echo=(1.5, 0.3))
    theme.hold(pad, 0.13)
    theme.play(bass, 0.4, BASS_LINE)
    theme.play(marimba, 0.22, TICKING, ring=0.35)

    answer = tune.part("Am7 | - | Em7 | - | Fmaj7 | C | G | -")
    answer.play(lead, 0.3, ANSWER, echo=(0.75, 0.2))
    answer.play(pluck, 0.13, ". 1+2+3 . . 1+2+3 . . 1+2+3", ring=0.3)
    answer.play(bass, 0.38, "0 - . 0 . . 0' .")
    answer.play(drum, 0.28, "A1 . A1 .", ring=0.14)
    answer.play(brush, 0.05, ". C8 A6 C8", ring=0.06)

    bridge = tune.part("Fmaj7 | G6 | Em7 | Asus")
    bridge.play(
        marimba, 0.4, "A5 E5 . C5 . . . . | B5 E5 . D5 . . . . | G5 D5 . B4 . . . . | A4 D5 E5 .", echo=(0.75, 0.4)
    )
    bridge.hold(pad, 0.14, "0+1+3")
    bridge.play(drip, 0.06, ". . . 3'' | . . . . . 2'' . 3''", ring=0.06)

    reprise = tune.part(THEME_CHORDS)
    reprise.play(bell, 0.34, THEME, ring=1.3, echo=(1.5, 0.3))
    reprise.play(flute, 0.18, COUNTER_LINE)
    reprise.hold(pad, 0.1)
    reprise.play(bass, 0.4, BASS_LINE)
    reprise.play(marimba, 0.2, TICKING, ring=0.35)
    reprise.play(brush, 0.04, ". C8 . C8", ring=0.06)

    return tune
