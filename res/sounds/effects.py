"""The sound effects, before their levels are set."""

from collections.abc import Callable

from instruments import (
    HOLLOW,
    REED,
    SAW,
    SINE,
    SOFT,
    anvil,
    bass,
    bell,
    brush,
    drip,
    drum,
    flute,
    marimba,
    pluck,
    run,
    struck,
)
from synth import Sound, glide, hertz, mix, noise, shape, steady, tone, vibrato


def attack() -> Sound:
    air = shape(noise(glide(700, 3200, 0.2), 0.45), 0.04, 9, 0.09)
    edge = shape(tone(glide(900, 330, 0.15), SOFT), 0.01, 16)
    return mix((0, 1, air), (0, 0.35, edge))


def hit() -> Sound:
    knock = shape(tone(glide(440, 130, 0.14), HOLLOW), 0.002, 17)
    return mix((0, 1, knock), (0, 0.5, brush(1700, 0.07)))


def hurt() -> Sound:
    cry = shape(tone(vibrato(glide(392, 175, 0.3), 0.07, 28), REED), 0.004, 6, 0.08)
    return mix((0, 1, cry), (0, 0.5, brush(700, 0.1)))


def defeat() -> Sound:
    puff = shape(noise(glide(1800, 250, 0.36)), 0.015, 8, 0.12)
    return mix((0, 1, puff), (0, 0.7, drip(330, 0.09)), (0.1, 0.2, run(bell, "A6 E6 B5", 0.055, 0.16)))


def fall() -> Sound:
    whistle = shape(tone(vibrato(glide(1000, 190, 0.38), 0.02, 16), SOFT), 0.015, 2, 0.08)
    return mix((0, 1, whistle), (0.33, 1, drum(85, 0.15)))


def ready() -> Sound:
    return mix((0, 1, struck(SINE, 0.015)(hertz("E6"), 0.3)), (0, 0.4, struck(SINE, 0.03)(hertz("B6"), 0.25)))


def faster() -> Sound:
    return mix((0, 1, run(pluck, "D4 G4 C5", 0.05, 0.09)), (0.135, 1, pluck(hertz("F5"), 0.14)))


def slower() -> Sound:
    return mix((0, 1, run(pluck, "F5 C5", 0.06, 0.11)), (0.14, 1, run(pluck, "G4 D4", 0.1, 0.15)))


def jump() -> Sound:
    return shape(tone(glide(260, 700, 0.15), SOFT), 0.006, 8, 0.06)


def collect() -> Sound:
    return mix((0, 0.5, bell(hertz("A5"), 0.06)), (0.03, 1, bell(hertz("E6"), 0.13)))


def item() -> Sound:
    return run(bell, "D5 A5 F#5 B5 D6", 0.045, 0.21)


def win() -> Sound:
    climb = run(pluck, "A4 D5 E5 A5 G5", 0.11, 0.25)
    chord = run(bell, "D4 A4 F#5 A5 D6", 0.02, 0.85)
    return mix((0, 0.8, climb), (0, 0.4, bass(hertz("A3"), 0.5)), (0.6, 0.55, chord))


def lose() -> Sound:
    sigh = run(flute, "A4 F4 Eb4", 0.23, 0.16)
    chord = run(struck(SOFT, 0.02), "D3 F3 A3 D4", 0, 0.8)
    return mix((0, 1, sigh), (0.72, 0.55, chord))


def menu_move() -> Sound:
    return marimba(hertz("E5"), 0.06)


def menu_choose() -> Sound:
    return run(marimba, "E5 B5", 0.07, 0.16)


def land() -> Sound:
    return mix((0, 1, drum(105, 0.09)), (0, 0.25, brush(500, 0.06)))


def bounce() -> Sound:
    spring = shape(tone(vibrato(glide(170, 520, 0.34), 0.16, 21), HOLLOW), 0.004, 7, 0.1)
    return mix((0, 1, spring), (0, 0.5, drum(120, 0.06)))


def open_way() -> Sound:
    """A latch and a rush of air, to suit both a door and a fire."""
    latch = run(marimba, "G4 D5", 0.06, 0.06)
    rush = shape(noise(glide(350, 1600, 0.45)), 0.1, 4, 0.2)
    return mix((0, 1, latch), (0.08, 0.7, rush), (0.2, 0.35, run(bell, "G5 D6", 0.08, 0.27)))


def switch() -> Sound:
    click = brush(2400, 0.025)
    clunk = mix((0, 1, drum(170, 0.16)), (0.008, 0.5, anvil(330, 0.16)))
    return mix((0, 0.5, click), (0.06, 1, clunk))


def leave() -> Sound:
    inward = shape(noise(glide(300, 2000, 0.3), 0.35), 0.2, 0, 0.1)
    outward = shape(noise(glide(2000, 450, 0.35), 0.35), 0.08, 5, 0.2)
    return mix((0, 1, inward), (0.2, 1, outward))


def checkpoint() -> Sound:
    flame = shape(noise(glide(400, 1400, 0.25)), 0.06, 6, 0.1)
    glow = run(struck(SOFT, 0.08), "G4 D5", 0, 0.65)
    return mix((0, 0.4, flame), (0.05, 0.6, glow), (0.12, 0.6, run(bell, "B5 G6", 0.13, 0.5)))


def crumble() -> Sound:
    rumble = shape(noise(glide(600, 140, 0.5), 1), 0.01, 5, 0.15)
    # Uneven gaps, or the stones would sound like a drum roll.
    stones = ((0, 1500), (0.05, 900), (0.13, 1250), (0.18, 700), (0.29, 1000), (0.38, 600))
    cracks = mix(*((start, 1 - 1.8 * start, brush(frequency, 0.05)) for start, frequency in stones))
    return mix((0, 0.7, rumble), (0, 1, cracks), (0, 0.6, drum(90, 0.14)))


def shield() -> Sound:
    splinters = run(bell, "E7 Bb6 C#7 G6 A6 Eb6", 0.035, 0.17)
    return mix((0, 1, drip(520, 0.05)), (0.02, 0.6, brush(4000, 0.2)), (0.03, 0.5, splinters))


def warning() -> Sound:
    beep = shape(tone(steady(hertz("Bb5"), 0.11), HOLLOW), 0.005, 0, 0.02)
    return mix((0, 1, beep), (0.18, 1, beep))


def shoot() -> Sound:
    zap = shape(tone(glide(1050, 240, 0.15), SAW), 0.002, 13, 0.05)
    return mix((0, 1, zap), (0, 0.3, brush(2200, 0.04)))


def clank() -> Sound:
    return mix((0, 1, anvil(830, 0.2)), (0, 0.5, anvil(587, 0.1)))


def buy() -> Sound:
    coins = ((0, 1900), (0.06, 2250), (0.1, 1750), (0.17, 2100))
    jingle = mix(*((start, 1, anvil(frequency, 0.11)) for start, frequency in coins))
    return mix((0, 1, jingle), (0.2, 0.7, run(bell, "C6 G6", 0, 0.24)))


def secret() -> Sound:
    """F Lydian: the raised fourth, B, gives it its wonder."""
    climb = run(bell, "F5 C6 G5 E6 B5 G6 A6", 0.085, 0.62)
    glow = run(struck(SINE, 0.25), "F4 C5 A5", 0, 1.15)
    return mix((0, 1, climb), (0, 0.8, glow))


def denied() -> Sound:
    knocks = run(marimba, "G3 E3", 0.13, 0.12)
    return mix((0, 1, knocks), (0, 0.3, run(brush, "G4 E4", 0.13, 0.05)))


def talk() -> Sound:
    return shape(tone(glide(390, 470, 0.055), REED), 0.006, 10, 0.025)


# Each effect, with its loudness in dB from the common level. Those heard most often are softer.
EFFECTS: dict[str, tuple[Callable[[], Sound], float]] = {
    "attack": (attack, -1),
    "hit": (hit, 0),
    "hurt": (hurt, 0),
    "defeat": (defeat, 0),
    "fall": (fall, 0),
    "ready": (ready, -10),
    "faster": (faster, -1),
    "slower": (slower, -1),
    "jump": (jump, -2),
    "collect": (collect, -4),
    "item": (item, 0),
    "win": (win, 0),
    "lose": (lose, 0),
    "menu-move": (menu_move, -7),
    "menu-choose": (menu_choose, -2),
    "land": (land, -12),
    "bounce": (bounce, -2),
    "open": (open_way, 0),
    "switch": (switch, -1),
    "exit": (leave, -2),
    "checkpoint": (checkpoint, 0),
    "crumble": (crumble, -2),
    "shield": (shield, 0),
    "warning": (warning, -1),
    "shoot": (shoot, -5),
    "clank": (clank, -3),
    "buy": (buy, -2),
    "secret": (secret, 0),
    "denied": (denied, -2),
    "talk": (talk, -10),
}
