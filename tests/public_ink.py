#!/usr/bin/env python3
"""Plays public ink stories through the command.

Usage: public_ink.py DOWNSTAGE FOLDER

FOLDER has ink-proof's cases under `proof`, each with its choices and its right transcript, and
`TheIntercept.ink`.
"""
import json
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# The cases that fail inside bladeink, each with its cause. One that starts to pass is an error.
KNOWN_FAILURES = {
    "I085": "its compiler adds the quote that follows a choice's brackets to the option's text",
}
SEEDS = 50
# More choices than any way through The Intercept has.
LONGEST_WAY = 400

command, folder = sys.argv[1], Path(sys.argv[2])


def run(story, choices, seed=0):
    """The JSON of a run, or its errors if it does not load."""
    answers = ["--choose", ",".join(map(str, choices))] if choices else []
    flags = ["--json", "--fps", "0.01", "--for", "86400", "--seed", str(seed)]
    done = subprocess.run([command, "run", story, *flags, *answers], capture_output=True, text=True)
    return json.loads(done.stdout) if done.stdout else done.stderr


def transcript(game):
    """In ink-proof's form, without its blank lines and prompts."""
    lines = []
    events = game["events"]
    tags = [event["args"][0] for event in events if event["verb"] == "tag"]
    for entry in game["dialogue"]:
        if "options" in entry:
            lines += [f"{number}: {text}".strip() for number, text in enumerate(entry["options"], 1)]
        else:
            lines.append(entry["text"])
    return lines, tags


def expected(case):
    text = (case / "transcript.txt").read_text(encoding="utf-8-sig").replace("?> ", "\n")
    lines = [line.strip() for line in text.splitlines() if line.strip() not in ("", "?>")]
    tag_lines = [line for line in lines if line.startswith("# tags: ")]
    tags = [tag for line in tag_lines for tag in line.removeprefix("# tags: ").split(", ")]
    return [line for line in lines if line not in tag_lines], tags


def check_case(case):
    """What is wrong, if anything."""
    game = run(case / "story.ink", (case / "input.txt").read_text().split())
    if isinstance(game, str):
        return game
    if transcript(game) != expected(case):
        return f"expected {expected(case)}, and got {transcript(game)} with {game['reports']}"
    return None


def play_intercept(seed):
    """Plays to an ending, and gives the number of choices.

    Every menu has a first option, but how many more is known only once it is reached. So it
    guesses, and mends the first guess that was too high.
    """
    dice = random.Random(seed)
    choices = [dice.choice([1, 2, 2, 3]) for _ in range(LONGEST_WAY)]
    while True:
        game = run(folder / "TheIntercept.ink", choices, seed)
        assert not isinstance(game, str), game
        faults = [report for report in game["reports"] if report["kind"] != "warning"]
        assert not faults, (seed, faults)
        menus = [entry for entry in game["dialogue"] if "options" in entry]
        if menus[-1]["picked"] is not None:
            assert len(menus) > 10 and "options" not in game["dialogue"][-1], seed
            return len(menus)
        choices[len(menus) - 1] = dice.randint(1, len(menus[-1]["options"]))


cases = sorted(path for path in (folder / "proof").iterdir() if path.is_dir())
assert cases, "there was nothing to check"
with ThreadPoolExecutor() as pool:
    failures = {case.name: flaw for case, flaw in zip(cases, pool.map(check_case, cases)) if flaw}
    for name, flaw in failures.items():
        print(f"{name}: {KNOWN_FAILURES.get(name, flaw)}")
    print(f"{len(cases) - len(failures)} of {len(cases)} cases give the right transcript")
    assert failures.keys() == KNOWN_FAILURES.keys() & {case.name for case in cases}
    lengths = list(pool.map(play_intercept, range(SEEDS)))
print(f"The Intercept ended {SEEDS} times, after {min(lengths)} to {max(lengths)} choices")
