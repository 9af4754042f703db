"""Turns written scores into a loop.

A score is bars, parted by `|` or a line end. The words of a bar share it equally, and each is one of:

    C4      a note              .   a rest
    C4+E4   notes together      -   a tie
    0 to 3  a note of the chord of the moment, counted from its bass; 0' is an octave higher
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from instruments import Instrument
from synth import Sound, hertz, room, samples, semitone

# Counting bars in whole ticks keeps a word and the chord that starts with it from being parted by rounding.
TICKS_PER_BAR = 48
# For each number of beats in a bar, how many words a bar may hold. Any other count is a slip.
WORDS_PER_BAR = {3: (1, 2, 3, 6, 12), 4: (1, 2, 4, 8, 16)}


@dataclass
class Word:
    text: str
    start: int
    ticks: int


@dataclass
class Note:
    instrument: Instrument
    frequency: float
    start: float
    seconds: float
    level: float


class Tune:
    """Parts that follow one another round a circle: whatever rings past the end is added to the start.

    `scale` names the notes that may be played. `chords` gives each chord's notes, bass first.
    `reverb` is (seconds, level).
    """

    def __init__(
        self, tempo: float, scale: str, chords: dict[str, str], reverb: tuple[float, float], beats_per_bar: int = 4
    ) -> None:
        self.beat = 60 / tempo
        self.beats_per_bar = beats_per_bar
        self.tick = beats_per_bar * self.beat / TICKS_PER_BAR
        self.scale = {semitone(name) for name in scale.split()}
        self.chords = chords
        self.reverb = reverb
        self.ticks = 0
        self.notes: list[Note] = []

    def part(self, progression: str) -> "Part":
        """Adds a part, as long as its progression: a score of chord names."""
        part = Part(self, self.ticks, progression)
        self.ticks += part.ticks
        return part

    def read(self, score: str) -> tuple[list[Word], int]:
        """A score's words, with ties joined and rests left out, and its length in ticks."""
        words: list[Word] = []
        now = 0
        for bar in re.split(r"[|\n]", score.strip()):
            texts = bar.split()
            if len(texts) not in WORDS_PER_BAR[self.beats_per_bar]:
                raise ValueError(f"{len(texts)} words do not fit a bar: {bar.strip()}")
            ticks = TICKS_PER_BAR // len(texts)
            for text in texts:
                if text == "-":
                    words[-1].ticks += ticks
                else:
                    words.append(Word(text, now, ticks))
                now += ticks
        return [word for word in words if word.text != "."], now

    def render(self) -> Sound:
        @cache
        def sound_of(instrument: Instrument, frequency: float, seconds: float) -> Sound:
            return instrument(frequency, seconds)

        loop = np.zeros(samples(self.ticks * self.tick))
        for note in self.notes:
            sound = note.level * sound_of(note.instrument, note.frequency, note.seconds)
            first = samples(note.start) % len(loop)
            fits = min(len(sound), len(loop) - first)
            loop[first : first + fits] += sound[:fits]
            loop[: len(sound) - fits] += sound[fits:]
        seconds, level = self.reverb
        return loop + level * room(loop, seconds)


class Part:
    """Some bars of a tune, with their chords."""

    def __init__(self, tune: Tune, start: int, progression: str) -> None:
        self.tune = tune
        self.start = start
        self.progression = progression
        self.chords, self.ticks = tune.read(progression)

    def play(
        self,
        instrument: Instrument,
        level: float,
        score: str,
        *,
        octave: int = 0,
        ring: float | None = None,
        echo: tuple[float, float] | None = None,
    ) -> None:
        """Plays a score, repeating it to fill the part.

        `ring` gives every note that length in seconds.
        `echo` is (beats, level): each note comes back three times, that much later and softer each time.
        """
        tune = self.tune
        echo_beats, echo_level = echo or (0, 0)
        for word in self.repeat(score):
            seconds = ring or word.ticks * tune.tick
            for text in word.text.split("+"):
                frequency = self.frequency(text, word.start) * 2**octave
                for n in range(4 if echo else 1):
                    start = (self.start + word.start) * tune.tick + n * echo_beats * tune.beat
                    tune.notes.append(Note(instrument, frequency, start, seconds, level * echo_level**n))

    def hold(self, instrument: Instrument, level: float, voices: str = "1+2+3") -> None:
        """Holds notes of each chord for as long as it lasts."""
        self.play(instrument, level, re.sub(r"[A-G][^\s|]*", voices, self.progression))

    def repeat(self, score: str) -> Iterator[Word]:
        words, ticks = self.tune.read(score)
        if self.ticks % ticks:
            raise ValueError(f"this score does not fit its part: {score}")
        for start in range(0, self.ticks, ticks):
            for word in words:
                yield Word(word.text, start + word.start, word.ticks)

    def frequency(self, text: str, tick: int) -> float:
        note = text.rstrip("'")
        if note.isdigit():
            chord = next(chord for chord in reversed(self.chords) if chord.start <= tick)
            note = self.tune.chords[chord.text].split()[int(note)]
        if semitone(note[:-1]) not in self.tune.scale:
            raise ValueError(f"{note} is not in the tune's scale")
        return hertz(note) * 2.0 ** text.count("'")
