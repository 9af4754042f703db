#!/usr/bin/env python3
"""Build display.ttf from the drawings in glyphs.txt. See README.md."""

import re
import string
import sys
from dataclasses import dataclass, field
from pathlib import Path

from fontTools.agl import UV2AGL
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.timeTools import timestampFromString
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from shapely import LineString, Point, Polygon, affinity, get_parts, orient_polygons, set_precision

HERE = Path(__file__).resolve().parent
FAMILY = "Shadow Display"
VERSION = "1.000"
TIMESTAMP = timestampFromString("Wed Jan  1 00:00:00 2025")

EM, ASCENT, DESCENT = 1000, 800, -200
CAP_HEIGHT, SMALL_CAP_HEIGHT = 700, 570
SMALL_CAP_WIDTH = 0.88  # relative to the capital
SMALL_CAP_GAIN = 3  # units added all round, to give back some weight lost in scaling

COVERAGE = "".join(map(chr, range(0x20, 0x7F))) + "\u00a0·×…–←↑→↓"
# What the screens' layout relies on: text, then least and greatest advance in font units.
WIDTHS = [
    ("SHADOW DIMENSION", 6710, 6730),
    ("USE ARROW KEYS TO FIND GATE", 0, 15499),
]


@dataclass
class Glyph:
    """A shape and the space on either side of its ink."""

    left: int
    right: int
    shape: Polygon = field(default_factory=Polygon)


def character(word):
    """Read `A` or `U+0041` as a character; `.notdef` stays as it is."""
    if word.startswith("U+"):
        return chr(int(word[2:], 16))
    if len(word) != 1 and word != ".notdef":
        raise ValueError(f"{word!r} is not a character")
    return word


def point(word):
    x, y = word.split(",")
    return int(x), int(y)


def polygon(words):
    """Join the points, replacing each `x,y/n` by a chamfer that reaches n along both edges."""
    corners = [point(word.partition("/")[0]) for word in words]
    outline = []
    for i, (word, corner) in enumerate(zip(words, corners)):
        if chamfer := word.partition("/")[2]:
            for neighbour in corners[i - 1], corners[(i + 1) % len(corners)]:
                outline.append(LineString([corner, neighbour]).interpolate(int(chamfer)))
        else:
            outline.append(Point(corner))
    shape = Polygon(outline)
    if not shape.is_valid:
        raise ValueError("the outline crosses itself")
    return shape


def transformed(shape, words):
    match words:
        case []:
            return shape
        case ["mirror"]:
            return affinity.scale(shape, -1, 1)
        case ["turn", degrees]:
            return affinity.rotate(shape, int(degrees))
        case ["move", offset]:
            return affinity.translate(shape, *point(offset))
    raise ValueError(f"unknown transform {' '.join(words)!r}")


def statements(text):
    """Yield (line number, words), without comments and with continuation lines joined."""
    text = re.sub(r"#.*", "", text)
    for found in re.finditer(r"\S.*(?:\n {4}.*)*", text):
        yield text.count("\n", 0, found.start()) + 1, found[0].split()


def read_glyphs(path):
    glyphs, glyph = {}, None
    for line, words in statements(path.read_text(encoding="utf-8")):
        try:
            match words:
                case ["glyph" | "blank", name, *_] if character(name) in glyphs:
                    raise ValueError(f"{name} is drawn twice")
                case ["glyph", name, left, right]:
                    glyph = glyphs[character(name)] = Glyph(int(left), int(right))
                case ["blank", name, advance]:
                    glyph, glyphs[character(name)] = None, Glyph(0, int(advance))
                case ["fill", *points] if glyph:
                    glyph.shape |= polygon(points)
                case ["cut", *points] if glyph:
                    glyph.shape -= polygon(points)
                case ["stroke", width, *points] if glyph:
                    spine = LineString([point(word) for word in points])
                    glyph.shape |= spine.buffer(int(width) / 2, cap_style="flat", join_style="mitre")
                case ["use", name, *transform] if glyph and character(name) in glyphs:
                    glyph.shape |= transformed(glyphs[character(name)].shape, transform)
                case _:
                    raise ValueError(f"cannot read {' '.join(words)!r}")
        except ValueError as error:
            sys.exit(f"{path.name}:{line}: {error}")
    return glyphs


def small_capital(capital):
    height = (SMALL_CAP_HEIGHT - 2 * SMALL_CAP_GAIN) / CAP_HEIGHT
    shape = affinity.scale(capital.shape, SMALL_CAP_WIDTH, height, origin=(0, 0))
    shape = shape.buffer(SMALL_CAP_GAIN, join_style="mitre")
    return Glyph(capital.left, capital.right, affinity.translate(shape, 0, SMALL_CAP_GAIN))


def compile_glyph(glyph):
    """Return the TrueType outline and its (advance, left side bearing)."""
    pen = TTGlyphPen(None)
    if glyph.shape.is_empty:
        return pen.glyph(), (glyph.left + glyph.right, 0)
    # Normalising fixes the order of contours and points, so that builds are identical.
    shape = set_precision(glyph.shape, 1).simplify(0.5).normalize()
    shape = affinity.translate(shape, glyph.left - shape.bounds[0])
    for part in get_parts(orient_polygons(shape, exterior_cw=True)):
        for ring in part.exterior, *part.interiors:
            first, *rest = [(round(x), round(y)) for x, y in ring.coords[:-1]]
            pen.moveTo(first)
            for corner in rest:
                pen.lineTo(corner)
            pen.closePath()
    return pen.glyph(), (round(shape.bounds[2]) + glyph.right, glyph.left)


def glyph_name(char):
    return char if char == ".notdef" else UV2AGL.get(ord(char), f"uni{ord(char):04X}")


def build(glyphs):
    chars = sorted(glyphs.keys() - {".notdef"})
    compiled = {glyph_name(char): compile_glyph(glyphs[char]) for char in [".notdef", *chars]}

    builder = FontBuilder(EM, isTTF=True)
    builder.updateHead(created=TIMESTAMP, modified=TIMESTAMP, fontRevision=float(VERSION), macStyle=1)
    builder.setupGlyphOrder(list(compiled))
    builder.setupCharacterMap({ord(char): glyph_name(char) for char in chars})
    builder.setupGlyf({name: outline for name, (outline, _) in compiled.items()})
    builder.setupHorizontalMetrics({name: metrics for name, (_, metrics) in compiled.items()})
    builder.setupHorizontalHeader(ascent=ASCENT, descent=DESCENT, lineGap=0)
    builder.setupNameTable(
        {
            "familyName": FAMILY,
            "styleName": "Bold",
            "uniqueFontIdentifier": f"{FAMILY} Bold {VERSION}",
            "fullName": f"{FAMILY} Bold",
            "psName": f"{FAMILY.replace(' ', '')}-Bold",
            "version": f"Version {VERSION}",
        },
        mac=False,
    )
    builder.setupOS2(
        version=4,
        usWeightClass=700,
        usWidthClass=3,  # condensed
        fsType=0,  # free to embed
        fsSelection=0xA0,  # bold, use typo metrics
        ulCodePageRange1=1,  # Latin 1
        sTypoAscender=ASCENT,
        sTypoDescender=DESCENT,
        sTypoLineGap=0,
        usWinAscent=ASCENT,
        usWinDescent=-DESCENT,
        sCapHeight=CAP_HEIGHT,
        sxHeight=SMALL_CAP_HEIGHT,
    )
    builder.setupPost(underlinePosition=-60, underlineThickness=90)
    builder.font["gasp"] = gasp = newTable("gasp")
    gasp.gaspRange = {0xFFFF: 0x0A}  # smooth at every size, with no grid fitting
    builder.font.recalcTimestamp = False
    return builder.font


def problems(font):
    """Yield each way in which the font breaks what the game expects of it."""
    for text, least, most in WIDTHS:
        width = sum(font["hmtx"][glyph_name(char)][0] for char in text)
        if not least <= width <= most:
            yield f"{text!r} is {width} units wide, outside {least} to {most}"
    if len({font["hmtx"][glyph_name(digit)][0] for digit in string.digits}) > 1:
        yield "the digits differ in advance"
    for name in font.getGlyphOrder():
        outline = font["glyf"][name]
        if outline.numberOfContours and (outline.yMin < DESCENT or outline.yMax > ASCENT):
            yield f"{name} passes the ascent or the descent"


def main():
    glyphs = read_glyphs(HERE / "glyphs.txt")
    for char in string.ascii_uppercase:
        if char in glyphs:
            glyphs.setdefault(char.lower(), small_capital(glyphs[char]))
    if missing := [char for char in [".notdef", *COVERAGE] if char not in glyphs]:
        sys.exit(f"no drawing for {missing}")
    font = build(glyphs)
    if found := list(problems(font)):
        sys.exit("\n".join(found))
    font.save(HERE / "display.ttf")
    print(f"display.ttf: {len(glyphs)} glyphs")


if __name__ == "__main__":
    main()
