#!/usr/bin/env python3
"""Loads every Tiled map under some folders, and checks each named object's position against the file.

Usage: public_maps.py DOWNSTAGE FOLDER...
"""
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree


def objects(node, folder, offset=(0, 0)):
    """Each named object with its top-left corner."""
    offset = [at + float(node.get(f"offset{axis}", 0)) for at, axis in zip(offset, "xy")]
    for child in node:
        if child.tag in ("group", "objectgroup"):
            yield from objects(child, folder, offset)
        elif child.tag == "object":
            own = child.attrib
            if "template" in own:
                own = ElementTree.parse(folder / own["template"]).find("object").attrib | own
            rise = float(own["height"]) if "gid" in own else 0
            if own.get("name"):
                yield own["name"], (offset[0] + float(own["x"]), offset[1] + float(own["y"]) - rise)


command, *folders = sys.argv[1:]
maps = sorted(path for folder in folders for path in Path(folder).rglob("*.tmx"))
checked = 0
for path in maps:
    run = subprocess.run([command, "run", path, "--for", "0", "--json"], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    actors, seen = json.loads(run.stdout)["actors"], Counter()
    for name, (x, y) in objects(ElementTree.parse(path).getroot(), path.parent):
        seen[name] += 1
        found = actors.pop(name if seen[name] == 1 else f"{name} {seen[name]}")
        assert abs(found["x"] - x) < 0.01 and abs(found["y"] - y) < 0.01, (path, name, found, x, y)
        checked += 1
    assert not actors, (path, actors)
assert maps and checked, "there was nothing to check"
print(f"{len(maps)} maps loaded, and {checked} objects are where their files say")
