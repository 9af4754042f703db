"""Writes effects as WAV and music as Ogg Vorbis."""

import subprocess
import wave
from pathlib import Path

import numpy as np

from synth import RATE, Sound, samples

FOLDER = Path(__file__).resolve().parent
MUSIC_BYTES = 190_000
# The largest jump that encoding may add where a loop's end meets its start: -54 dBFS.
SEAM_ERROR = 0.002

RAW = ["--quiet", "--raw"]
# Without a fixed serial number, oggenc picks a random one and the bytes differ on each run.
ENCODE = ["oggenc", *RAW, "--raw-chan=1", f"--raw-rate={RATE}", "--serial=1"]
DECODE = ["oggdec", *RAW]


def pcm(sound: Sound) -> bytes:
    return np.round(32767 * sound).astype("<i2").tobytes()


def pipe(command: list[str], data: bytes) -> bytes:
    try:
        return subprocess.run([*command, "--output=-", "-"], input=data, stdout=subprocess.PIPE, check=True).stdout
    except FileNotFoundError:
        raise SystemExit(f"{command[0]} is missing: install vorbis-tools") from None


def encode(loop: Sound, quality: float) -> bytes:
    return pipe([*ENCODE, f"--quality={quality}"], pcm(loop))


def decode(encoded: bytes) -> Sound:
    return np.frombuffer(pipe(DECODE, encoded), "<i2").astype(np.float64) / 32767


def best_quality(name: str, loop: Sound) -> float:
    for quality in (3, 2, 1, 0, -1):
        if len(encode(loop, quality)) <= MUSIC_BYTES:
            return quality
    raise SystemExit(f"{name} does not fit in {MUSIC_BYTES} bytes: shorten it")


def encode_loop(name: str, loop: Sound) -> bytes:
    """Vorbis errs differently at a file's two ends, which can click. So this tries cuts ever earlier in the loop."""
    quality = best_quality(name, loop)
    for shift in range(0, samples(0.05), samples(0.002)):
        turned = np.roll(loop, shift)
        encoded = encode(turned, quality)
        decoded = decode(encoded)
        if len(decoded) != len(loop):
            raise SystemExit(f"{name} decodes to another length, so it would not loop cleanly")
        error = decoded - turned
        if abs(error[0] - error[-1]) <= SEAM_ERROR and len(encoded) <= MUSIC_BYTES:
            return encoded
    raise SystemExit(f"{name} clicks where it loops: soften its first beat")


def write_effect(name: str, sound: Sound) -> None:
    path = f"effects/{name}.wav"
    with wave.open(str(FOLDER / path), "wb") as file:
        file.setparams((1, 2, RATE, len(sound), "NONE", ""))
        file.writeframes(pcm(sound))
    print(f"{path}  {len(sound) / RATE:.2f} s")


def write_music(name: str, loop: Sound) -> None:
    path = f"music/{name}.ogg"
    encoded = encode_loop(name, loop)
    (FOLDER / path).write_bytes(encoded)
    print(f"{path}  {len(loop) / RATE:.1f} s  {len(encoded) / 1000:.0f} KB")
