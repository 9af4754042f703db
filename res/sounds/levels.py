"""Brings every effect, and every tune, to a common loudness."""

import numpy as np

from synth import Sound, gain, high_pass, high_pass_loop, rms, samples, shape

# In dBFS: the loudness to aim for, and a peak that is never passed.
EFFECT_LOUDNESS = -19
EFFECT_PEAK = -6.1
MUSIC_LOUDNESS = -28
# Encoding can add half a decibel to a peak, which should still be under -12.
MUSIC_PEAK = -12.8

# In hertz. Anything lower is only an offset, and is removed.
LOWEST_KEPT = 30
# Anything lower is faint on small speakers, and does not count as loudness.
LOWEST_HEARD = 150


def peak(sound: Sound) -> float:
    return float(np.abs(sound).max())


def level_effect(sound: Sound, trim: float) -> Sound:
    """An effect's loudness is the RMS of its loudest tenth of a second. `trim` is added to the aim, in dB."""
    sound = shape(high_pass(sound, LOWEST_KEPT), 0.001, 0, 0.01)
    window = samples(0.1)
    heard = np.pad(high_pass(sound, LOWEST_HEARD), (0, window))
    loudness = max(rms(heard[i : i + window]) for i in range(0, len(sound), window // 10))
    return sound * min(gain(EFFECT_LOUDNESS + trim) / loudness, gain(EFFECT_PEAK) / peak(sound))


def limit(loop: Sound, ceiling: float) -> Sound:
    """Turns a loop down for a moment round each peak above the ceiling, so that drumbeats do not set its level."""
    reach = samples(0.015)
    dip = np.hanning(2 * reach + 1)
    cut = np.zeros(len(loop))
    for i in np.flatnonzero(np.abs(loop) > ceiling):
        near = np.arange(i - reach, i + reach + 1) % len(loop)
        cut[near] = np.maximum(cut[near], dip * (1 - ceiling / abs(loop[i])))
    return loop * (1 - cut)


def level_music(loop: Sound) -> Sound:
    """A tune's loudness is the RMS of the whole loop."""
    loop = high_pass_loop(loop, LOWEST_KEPT)
    loudness = rms(high_pass_loop(loop, LOWEST_HEARD))
    return limit(loop * gain(MUSIC_LOUDNESS) / loudness, gain(MUSIC_PEAK))
