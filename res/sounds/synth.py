"""Oscillators, envelopes and filters. A sound is an array of samples, and times are in seconds."""

import random
from math import exp, pi, sin, tau

import numpy as np
from numpy.typing import NDArray

RATE = 22050

Sound = NDArray[np.float64]
# A frequency for each sample.
Pitch = NDArray[np.float64]
# Partials: (multiple of the frequency, level, extra decay per second).
Timbre = list[tuple[float, float, float]]


def samples(seconds: float) -> int:
    return round(seconds * RATE)


def gain(decibels: float) -> float:
    return 10 ** (decibels / 20)


def rms(sound: Sound) -> float:
    return float(np.sqrt(np.mean(sound**2)))


def times(count: int) -> NDArray[np.float64]:
    return np.arange(count, dtype=np.float64) / RATE


def semitone(name: str) -> int:
    """How far a name such as A, F# or Bb lies above C."""
    return "C D EF G A B".index(name[0]) + {"": 0, "#": 1, "b": -1}[name[1:]]


def hertz(note: str) -> float:
    """The frequency of a note such as A4, F#3 or Bb2."""
    return 440 * 2 ** (int(note[-1]) - 4 + (semitone(note[:-1]) - 9) / 12)


def steady(frequency: float, seconds: float) -> Pitch:
    return np.full(samples(seconds), frequency, dtype=np.float64)


def glide(start: float, end: float, seconds: float) -> Pitch:
    """Moves evenly in pitch."""
    return np.geomspace(start, end, samples(seconds), endpoint=False, dtype=np.float64)


def vibrato(pitch: Pitch, depth: float, rate: float) -> Pitch:
    return pitch * (1 + depth * np.sin(tau * rate * times(len(pitch))))


def tone(pitch: Pitch, timbre: Timbre) -> Sound:
    phase = tau * (np.cumsum(pitch) - pitch) / RATE
    time = times(len(pitch))
    sound = np.zeros(len(pitch))
    for multiple, level, decay in timbre:
        would_alias = multiple * pitch.max() > 0.45 * RATE
        if not would_alias:
            sound += level * np.exp(-decay * time) * np.sin(multiple * phase)
    return sound


def noise(centre: Pitch, width: float = 0.7) -> Sound:
    """A band of noise about a moving centre, which must stay under 5 kHz. The same on every call."""
    source = random.Random(1)
    sound = np.zeros(len(centre))
    low = band = smooth = 0.0
    # The filter changes with every sample, so this cannot be one array operation.
    for i, frequency in enumerate(centre.tolist()):
        step = 2 * sin(pi * frequency / RATE)
        low += step * band
        band += step * (2 * source.random() - 1 - low - width * band)
        smooth += min(1, step) * (band - smooth)
        sound[i] = smooth
    return 0.7 / rms(sound) * sound


def shape(sound: Sound, attack: float = 0.004, decay: float = 0, release: float = 0.03) -> Sound:
    """Fades in from zero, decays by `decay` per second, and fades out to zero."""
    time = times(len(sound))
    fade_in = np.sin(pi / 2 * np.minimum(1, time / attack)) ** 2
    fade_out = np.sin(pi / 2 * np.minimum(1, time[::-1] / release)) ** 2
    shaped: Sound = sound * fade_in * np.exp(-decay * time) * fade_out
    return shaped


def mix(*parts: tuple[float, float, Sound]) -> Sound:
    """Adds up parts given as (start, level, sound)."""
    total = np.zeros(max(samples(start) + len(sound) for start, _, sound in parts))
    for start, level, sound in parts:
        first = samples(start)
        total[first : first + len(sound)] += level * sound
    return total


def delay(count: int, length: int) -> NDArray[np.complex128]:
    """What a delay of `count` samples multiplies the spectrum of `length` samples by."""
    return np.exp(-1j * tau * count * np.fft.rfftfreq(length)).astype(np.complex128)


def high_pass_loop(loop: Sound, frequency: float) -> Sound:
    """A one-pole filter. It works on the spectrum, so the end of the loop runs on into its start."""
    keep = exp(-tau * frequency / RATE)
    previous = delay(1, len(loop))
    response = keep * (1 - previous) / (1 - keep * previous)
    return np.fft.irfft(np.fft.rfft(loop) * response, len(loop))


def high_pass(sound: Sound, frequency: float) -> Sound:
    """The same filter for a sound heard once: added silence keeps its end from reaching its start."""
    return high_pass_loop(np.pad(sound, (0, samples(0.25))), frequency)[: len(sound)]


def room(loop: Sound, seconds: float) -> Sound:
    """The reverberation of a loop, dying away in `seconds`: six damped comb filters, then two all-pass filters."""
    length = len(loop)
    damping = 0.7 / (1 - 0.3 * delay(1, length))
    response = np.zeros_like(damping)
    for count in (811, 947, 1103, 1277, 1429, 1613):
        delayed = delay(count, length)
        feedback = gain(-60 * count / RATE / seconds)
        response += delayed / (1 - feedback * damping * delayed) / 6
    for count in (277, 113):
        delayed = delay(count, length)
        response *= (delayed - 0.6) / (1 - 0.6 * delayed)
    # Echoes of the bass would only blur it.
    return np.fft.irfft(np.fft.rfft(high_pass_loop(loop, 250)) * response, length)
