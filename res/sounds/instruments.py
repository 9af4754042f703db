"""Timbres, and instruments: each turns a frequency and a length in seconds into a sound."""

from collections.abc import Callable

from synth import Sound, Timbre, glide, hertz, mix, noise, shape, steady, tone, vibrato

Instrument = Callable[[float, float], Sound]

SINE: Timbre = [(1, 1, 0)]
SOFT: Timbre = [(1, 1, 0), (2, 0.3, 0), (3, 0.12, 0)]
HOLLOW: Timbre = [(1, 1, 0), (3, 0.28, 2), (5, 0.1, 4)]
REED: Timbre = [(1, 1, 0), (2, 0.5, 0), (3, 0.35, 0), (4, 0.18, 0), (5, 0.1, 0)]
GLASS: Timbre = [(1, 1, 0), (2, 0.25, 3), (3, 0.08, 6), (4.2, 0.08, 14)]
IRON: Timbre = [(1, 1, 0), (2.01, 0.4, 1), (2.76, 0.25, 2), (5.4, 0.08, 6)]
STEEL: Timbre = [(1, 1, 0), (1.51, 0.5, 5), (2.32, 0.7, 8), (3.17, 0.45, 14), (4.43, 0.3, 22)]
WOOD: Timbre = [(1, 1, 0), (2, 0.1, 10), (4, 0.3, 30)]
STRING: Timbre = [(1, 1, 0), (2, 0.6, 3), (3, 0.4, 6), (4, 0.22, 10), (5, 0.14, 15), (6, 0.08, 20)]
SAW: Timbre = [(n, 1 / n, 0.6 * n) for n in range(1, 10)]


def struck(timbre: Timbre, attack: float = 0.004) -> Instrument:
    """An instrument whose note dies away over its length."""

    def instrument(frequency: float, seconds: float) -> Sound:
        return shape(tone(steady(frequency, seconds), timbre), attack, 3.5 / seconds, seconds / 4)

    return instrument


bell = struck(GLASS)
gong = struck(IRON, 0.012)
marimba = struck(WOOD)
pluck = struck(STRING)
hum = struck(SOFT, 0.08)


def flute(frequency: float, seconds: float) -> Sound:
    return shape(tone(vibrato(steady(frequency, seconds + 0.12), 0.004, 5), SOFT), 0.06, 0.7, 0.2)


def lead(frequency: float, seconds: float) -> Sound:
    return shape(tone(vibrato(steady(frequency, seconds + 0.04), 0.003, 6), HOLLOW), 0.01, 1.5, 0.08)


def horn(frequency: float, seconds: float) -> Sound:
    """Brass: the bright partials arrive after the dull ones."""
    pitch = vibrato(steady(frequency, seconds + 0.05), 0.002, 5.5)
    dull = shape(tone(pitch, SOFT), 0.02, 0.5, 0.1)
    bright = shape(tone(pitch, SAW), 0.07, 0.3, 0.12)
    return 0.4 * dull + 0.6 * bright


def strings(frequency: float, seconds: float) -> Sound:
    """Two bows, whose vibratos drift apart."""
    pitch = steady(frequency, seconds + 0.15)
    first = tone(vibrato(pitch, 0.004, 5.2), REED)
    second = tone(vibrato(1.003 * pitch, 0.003, 6.1), REED)
    return shape(0.7 * first + 0.25 * second, 0.09, 0.25, 0.25)


def pad(frequency: float, seconds: float) -> Sound:
    """Two voices, slightly apart, that swell and then linger under the next chord."""
    pitch = steady(frequency, seconds + 0.7)
    return shape(0.7 * tone(0.998 * pitch, SOFT) + 0.3 * tone(1.002 * pitch, SOFT), 0.6, 0, 0.9)


def bass(frequency: float, seconds: float) -> Sound:
    return shape(tone(steady(frequency, seconds + 0.08), SOFT), 0.015, 1 / seconds, 0.15)


def growl(frequency: float, seconds: float) -> Sound:
    """A bass with enough upper partials to carry on small speakers."""
    return shape(tone(steady(frequency, seconds), SAW), 0.006, 1 / seconds, 0.05)


def drum(frequency: float, seconds: float) -> Sound:
    return shape(tone(glide(2 * frequency, 0.7 * frequency, seconds), SOFT), 0.004, 4 / seconds)


def brush(frequency: float, seconds: float) -> Sound:
    return shape(noise(steady(frequency, seconds)), 0.005, 4 / seconds, seconds / 3)


def snare(frequency: float, seconds: float) -> Sound:
    return mix((0, 0.8, brush(frequency, seconds)), (0, 0.6, drum(170, seconds / 2)))


def anvil(frequency: float, seconds: float) -> Sound:
    ring = struck(STEEL, 0.001)(frequency, seconds)
    return mix((0, 0.6, ring), (0, 0.35, brush(3000, 0.03)))


def drip(frequency: float, seconds: float) -> Sound:
    return shape(tone(glide(0.8 * frequency, 1.5 * frequency, seconds), SINE), 0.003, 4 / seconds)


def cricket(frequency: float, seconds: float) -> Sound:
    chirp = struck(SINE, 0.008)(frequency, 0.27 * seconds)
    return mix(*((i * seconds / 3, 1, chirp) for i in range(3)))


def wind(frequency: float, seconds: float) -> Sound:
    """A gust that rises to the frequency as it swells and fades."""
    return shape(noise(glide(0.375 * frequency, frequency, seconds), 0.3), seconds / 2, 0, seconds / 2)


def run(instrument: Instrument, notes: str, gap: float, seconds: float) -> Sound:
    """Notes that start `gap` apart, each `seconds` long."""
    return mix(*((i * gap, 1, instrument(hertz(note), seconds)) for i, note in enumerate(notes.split())))
