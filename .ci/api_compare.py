#!/usr/bin/env python3
"""Fails if a program that uses the released API could stop compiling. See docs/compatibility.md.

Usage: api_compare.py LISTING, where LISTING is what api.py printed for today's library.
"""

import sys
import tomllib
from pathlib import Path

import api_items
import released
from api_items import Item


def differences(old: Item, new: Item) -> list[str]:
    if old.shape != new.shape:
        return ["retyped"]
    needs = [f"now needs {need}" for need in sorted(new.needs - old.needs)]
    return needs + [f"no longer true: {gift}" for gift in sorted(old.gives - new.gives)]


def breaks(old_listing: str, new_listing: str) -> list[str]:
    """A message for each released item that today's listing breaks."""
    traits = api_items.traits(old_listing)
    old_items = api_items.read(old_listing, traits)
    new_items = api_items.read(new_listing, traits)
    found = []
    for (path, member), versions in old_items.items():
        place = f"{path}, {member}" if member else path
        candidates = new_items.get((path, member), [])
        if not candidates:
            found.append(f"{place}: removed\n  was: {versions[0].line}")
            continue
        for old in versions:
            if all(differences(old, new) for new in candidates):
                new = candidates[0]
                causes = "; ".join(differences(old, new))
                found.append(f"{place}: {causes}\n  was: {old.line}\n  now: {new.line}")

    # A new name in a glob import can clash with a name from another of the user's globs.
    preludes = {path.split("prelude::")[0] for path, _ in old_items if "::prelude::" in path}
    for path, member in new_items:
        if path.split("prelude::")[0] in preludes and (path, member) not in old_items:
            found.append(f"{path}: added to a released prelude")
    return found


def enabled(features: dict[str, list[str]], name: str) -> set[str]:
    """The feature, and all those that it turns on."""
    found = {name}
    for other in features[name]:
        if other in features:
            found |= enabled(features, other)
    return found


def feature_breaks(old: dict[str, list[str]], new: dict[str, list[str]]) -> list[str]:
    found = []
    for name in old:
        if name not in new:
            found.append(f"feature {name}: removed")
            continue
        for lost in sorted(enabled(old, name) - enabled(new, name)):
            found.append(f"feature {name}: no longer turns on {lost}")
    return found


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    found = breaks(released.read("api.txt"), Path(sys.argv[1]).read_text())
    old = tomllib.loads(released.read("Cargo.toml"))
    new = tomllib.loads((released.ROOT / "Cargo.toml").read_text())
    found += feature_breaks(old["features"], new["features"])
    if found:
        sys.exit("\n".join([*found, f"error: the above breaks the API of {released.COMMIT}"]))
    print(f"the API of {released.COMMIT} is intact")


if __name__ == "__main__":
    main()
