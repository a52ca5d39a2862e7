#!/usr/bin/env python3
"""Builds the release's tests, examples and lamplighter against today's library, and runs their tests.

The release's files become a package of their own that depends on this checkout, as a game would.
Tests that are listed in release-exceptions.toml are left out.
"""

import argparse
import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tomllib
from pathlib import Path

import released
from released import ROOT

EXCEPTIONS = ".ci/release-exceptions.toml"
# The library's dependencies that the release's tests and examples also name.
SHARED_DEPENDENCIES = ("base64", "dejavu", "flate2", "gif", "glam", "hecs", "log", "png")
LAMPLIGHTER = "examples/lamplighter"


def toml(value) -> str:
    """A value in TOML's inline form. Python's library can only read TOML."""
    if isinstance(value, dict):
        pairs = (f"{json.dumps(key)} = {toml(inner)}" for key, inner in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def write_manifest(folder: Path, manifest: dict, lock_file: Path) -> None:
    """Today's lock file gives the versions that the other steps have already compiled."""
    lines = (f"{key} = {toml(value)}\n" for key, value in manifest.items())
    (folder / "Cargo.toml").write_text("".join(lines))
    shutil.copyfile(lock_file, folder / "Cargo.lock")


def unpack(folder: Path) -> dict[str, list[str]]:
    """Writes the release's two packages, and returns Cargo's arguments for each target in them."""
    archive = released.git("archive", released.COMMIT, "tests", "examples", "docs")
    shutil.rmtree(folder, ignore_errors=True)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)
        files.extractall(folder)

    old = tomllib.loads(released.read("Cargo.toml"))
    new = tomllib.loads((ROOT / "Cargo.toml").read_text())
    dependencies = {name: old["dependencies"][name] for name in SHARED_DEPENDENCIES}
    dependencies["downstage"] = {"path": str(ROOT), "default-features": False}
    features = {}
    for name, enables in old["features"].items():
        kept = [other for other in enables if other in old["features"]]
        kept += [other for other in enables if other.removeprefix("dep:") in SHARED_DEPENDENCIES]
        features[name] = kept if name == "default" else [*kept, f"downstage/{name}"]
    # With today's profile and development dependencies, Cargo reuses what `cargo test` compiled.
    profile = new["profile"]["dev"]
    own_settings = {key: profile[key] for key in ("opt-level", "debug")}
    profile["package"]["downstage"] = own_settings
    # Only the editor's unit tests use this, and they are not among those that run here.
    del old["dev-dependencies"]["egui_kittest"]
    manifest = {
        "package": {"name": "downstage-release", "edition": old["package"]["edition"]},
        "workspace": {},
        "features": features,
        "dependencies": dependencies,
        "dev-dependencies": new["dev-dependencies"] | old["dev-dependencies"],
        "test": old["test"],
        "example": old["example"],
        "profile": {"dev": profile},
        # A new warning is no break, and the release's code cannot be changed to avoid one.
        "lints": {"rust": {"warnings": "allow"}},
    }
    write_manifest(folder, manifest, ROOT / "Cargo.lock")

    game = tomllib.loads(released.read(f"{LAMPLIGHTER}/Cargo.toml"))
    game["package"]["name"] = "lamplighter-release"
    game["dependencies"]["downstage"]["path"] = str(ROOT)
    game["profile"] = {"dev": {"debug": False, "lto": "off"}}
    write_manifest(folder / LAMPLIGHTER, game, ROOT / LAMPLIGHTER / "Cargo.lock")

    tests = [path.stem for path in folder.glob("tests/*.rs")]
    tests += [path.parent.name for path in folder.glob("tests/*/main.rs")]
    targets = {name: ["--test", name] for name in sorted(tests)}
    targets |= {example["name"]: ["--example", example["name"]] for example in old["example"]}
    return targets | {"lamplighter": ["--bins"]}


def build(package: Path, arguments: list[str], environment: dict[str, str]) -> dict[str, Path]:
    """Compiles test targets, and returns each one's program by name."""
    command = ["cargo", "test", "--no-run", "--message-format", "json-render-diagnostics"]
    command += ["--manifest-path", str(package / "Cargo.toml"), *arguments]
    result = subprocess.run(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True)
    if result.returncode != 0:
        sys.exit(f"error: {package} does not build with today's library")
    messages = map(json.loads, result.stdout.splitlines())
    return {m["target"]["name"]: Path(m["executable"]) for m in messages if m.get("executable")}


def exception_errors(exceptions: dict, targets) -> list[str]:
    """What is wrong with the file of exceptions, as far as shows before anything is built."""
    errors = []
    for target, tests in exceptions.items():
        if target not in targets or not isinstance(tests, dict):
            errors.append(f"{EXCEPTIONS}: the release has no test target or example `{target}`")
            continue
        for test, reason in tests.items():
            if not isinstance(reason, str) or not reason.strip():
                errors.append(f"{EXCEPTIONS}: `{test}` in [{target}] needs a reason")
    return errors


def run(target: str, program: Path, package: Path, left_out: dict[str, str]) -> list[str]:
    """Runs a target's tests, and returns what went wrong."""
    listing = subprocess.check_output([program, "--list"], cwd=package, text=True).splitlines()
    command = [program, "--quiet", "--exact"]
    errors = []
    print(f"\n{target}, as released:")
    for test, reason in left_out.items():
        if f"{test}: test" not in listing:
            errors.append(f"{EXCEPTIONS}: [{target}] has no test `{test}`")
        print(f"  leaving out {test}: {reason}")
        command += ["--skip", test]
    sys.stdout.flush()
    if subprocess.run(command, cwd=package).returncode != 0:
        errors.append(f"the release's `{target}` fails with today's library")
    return errors


def stop_on(errors: list[str]) -> None:
    if errors:
        sys.exit("\n".join(f"error: {error}" for error in errors))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help="such as core, cave or lamplighter (default: all)")
    parser.add_argument("--features", default="player,glam", help="(default: %(default)s)")
    options = parser.parse_args()

    metadata = ["cargo", "metadata", "--no-deps", "--format-version", "1"]
    output = Path(json.loads(subprocess.check_output(metadata, cwd=ROOT))["target_directory"])
    folder = output / f"released-{released.COMMIT}"
    targets = unpack(folder)
    for name in options.targets:
        if name not in targets:
            parser.error(f"the release has no `{name}`. It has: {', '.join(targets)}")
    chosen = options.targets or list(targets)
    exceptions = tomllib.loads((ROOT / EXCEPTIONS).read_text())
    stop_on(exception_errors(exceptions, targets))

    environment = os.environ | {"CARGO_TARGET_DIR": str(output)}
    if "command" in chosen:
        # Cargo builds today's command for today's test of it, and the release's test runs that one.
        command = build(ROOT, ["--test", "command"], environment)["downstage"]
        environment["CARGO_BIN_EXE_downstage"] = str(shutil.copy(command, folder))
    programs = {}
    arguments = [word for name in chosen if name != "lamplighter" for word in targets[name]]
    if arguments:
        arguments += ["--no-default-features", "--features", options.features]
        programs = build(folder, arguments, environment)
    if "lamplighter" in chosen:
        game = build(folder / LAMPLIGHTER, targets["lamplighter"], environment)
        programs["lamplighter"] = game["lamplighter-release"]

    errors = []
    for name in chosen:
        package = folder / LAMPLIGHTER if name == "lamplighter" else folder
        errors += run(name, programs[name], package, exceptions.get(name, {}))
    stop_on(errors)


if __name__ == "__main__":
    main()
