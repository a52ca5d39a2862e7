#!/usr/bin/env python3
"""Compares our picture of each Tiled map with that of Tiled's own `tmxrasterizer`.

It needs the Debian packages `tiled` and `netpbm`. With no FOLDER it takes the maps beside it.

Usage: pictures.py DOWNSTAGE [FOLDER]
"""
import itertools
import math
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

# How far a channel may differ.
TOLERANCE = 2
# What `downstage render` shows of the world, and how many times it enlarges that.
SCREEN = (320, 192)
ZOOM = 2
USUAL_SKY = "#202830"
# The tests in Rust cover these.
LEFT_OUT = {
    "fillmode.tmx": "Tiled 1.8 has no `fillmode`",
    "gid-past-tileset.tmx": "Tiled marks the missing tile, where we warn",
    "rendersize-grid.tmx": "Tiled 1.8 has no `tilerendersize`",
    "text.tmx": "the fonts differ",
}


def run(*command):
    done = subprocess.run(command, capture_output=True, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stderr.decode()}")
    return done.stdout


def read_picture(path, sky):
    """A PNG's rows of red, green and blue bytes, with the sky behind what is clear."""
    data = run("pngtopam", "-mix", f"-background=#{sky[-6:]}", path)
    kind, size, most, pixels = data.split(b"\n", 3)
    assert (kind, most) == (b"P6", b"255"), f"{path} is not in colour"
    width, height = map(int, size.split())
    return [pixels[3 * width * y : 3 * width * (y + 1)] for y in range(height)]


def keep_what_both_draw(root, folder):
    """Tiled outlines the objects that have no tile, and its rasterizer has no camera for parallax."""
    for layer in root.iter():
        layer.attrib.pop("parallaxx", None)
        layer.attrib.pop("parallaxy", None)
        for thing in layer.findall("object"):
            template = thing.get("template")
            base = ElementTree.parse(folder / template).find("object") if template else thing
            if "gid" not in thing.attrib | base.attrib:
                layer.remove(thing)


def offsets(group, outer=(0, 0)):
    """The offset of each layer, with those of its groups."""
    for layer in group:
        offset = [at + float(layer.get(f"offset{axis}", 0)) for at, axis in zip(outer, "xy")]
        if layer.tag == "group":
            yield from offsets(layer, offset)
        elif layer.tag in ("layer", "objectgroup", "imagelayer"):
            yield offset


def span(root, axis):
    """Along one axis: a cell's side, the map's first and last pixel, and Tiled's first pixel."""
    start, length = ("x", "width") if axis == 0 else ("y", "height")
    side = int(root.get(f"tile{length}"))
    parts = root.findall(".//chunk") or [root]
    low = min(int(part.get(start, 0)) for part in parts) * side
    high = max(int(part.get(start, 0)) + int(part.get(length)) for part in parts) * side
    # Tiled widens its picture for layers that are moved out of the map.
    margin = max([0] + [math.ceil(-offset[axis]) for offset in offsets(root)])
    return side, low, high, low - margin


def shots(root, axis):
    """Along one axis, the cells to look at to see the whole map, each with the screen's first pixel."""
    side, low, high, _ = span(root, axis)
    screen = SCREEN[axis]
    if high - low <= screen:
        return [(low // side, (low + high - screen) // 2)]
    cells = [*range(low // side, high // side, max(screen // side, 1)), high // side]
    corners = {max(low, min(cell * side + (side - screen) // 2, high - screen)): cell for cell in cells}
    return [(cell, corner) for corner, cell in corners.items()]


def differences(command, path, scratch):
    """Each pixel of the world that differs, with our colour and Tiled's."""
    tree = ElementTree.parse(path)
    root = tree.getroot()
    keep_what_both_draw(root, path.parent)
    tree.write(path)
    sky = root.get("backgroundcolor", USUAL_SKY)
    whole = path
    if root.find(".//object[@template]") is not None:
        # The rasterizer reads no templates.
        whole = scratch / "whole.tmx"
        run("tiled", "--export-map", "--detach-templates", "tmx", path, whole)
    run("tmxrasterizer", "--no-smoothing", "--advance-animations", "1", whole, scratch / "tiled.png")
    theirs = read_picture(scratch / "tiled.png", sky)
    left, top = span(root, 0)[3], span(root, 1)[3]

    for (column, x0), (row, y0) in itertools.product(shots(root, 0), shots(root, 1)):
        (scratch / "look.scene").write_text(f"camera {column} {row}\n")
        run(command, "render", path, scratch / "look.scene", "--at", "0", "-o", scratch / "ours.png")
        ours = read_picture(scratch / "ours.png", sky)
        for y in range(max(y0, top), min(y0 + SCREEN[1], top + len(theirs))):
            for x in range(max(x0, left), min(x0 + SCREEN[0], left + len(theirs[0]) // 3)):
                own_at, their_at = 3 * ZOOM * (x - x0), 3 * (x - left)
                own = ours[ZOOM * (y - y0)][own_at : own_at + 3]
                their = theirs[y - top][their_at : their_at + 3]
                if own != their and any(abs(a - b) > TOLERANCE for a, b in zip(own, their)):
                    yield f"{x}, {y} is #{own.hex()}, and #{their.hex()} in Tiled"


def main(command, folder=Path(__file__).parent / "maps"):
    same = failed = 0
    with tempfile.TemporaryDirectory() as scratch:
        maps = shutil.copytree(folder, Path(scratch) / "maps")
        for path in sorted(maps.rglob("*.tmx")):
            name = path.relative_to(maps)
            if path.name in LEFT_OUT:
                print(f"{name}: left out, since {LEFT_OUT[path.name]}")
            elif ElementTree.parse(path).getroot().get("orientation") != "orthogonal":
                print(f"{name}: left out, since it is not orthogonal")
            elif found := list(differences(command, path, Path(scratch))):
                print(f"{name}: {len(found)} pixels differ; the one at {found[0]}")
                failed += 1
            else:
                same += 1
    print(f"{same} maps look as they do in Tiled, and {failed} do not")
    return 1 if failed or not same else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else __doc__)
