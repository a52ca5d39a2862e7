"""The release that today's library must stay compatible with, read from git's history."""

import subprocess
import sys
from pathlib import Path

COMMIT = "04881cb"
ROOT = Path(__file__).resolve().parent.parent


def git(*arguments: str) -> bytes:
    """Runs a git command that reads the release, and returns its output."""
    lookup = ["git", "cat-file", "-e", f"{COMMIT}^{{commit}}"]
    if subprocess.run(lookup, cwd=ROOT, capture_output=True).returncode != 0:
        sys.exit(
            f"error: the release, commit {COMMIT}, is not in the git history of {ROOT}.\n"
            "This check needs a full clone. In a shallow one, run `git fetch --unshallow`."
        )
    return subprocess.run(["git", *arguments], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout


def read(path: str) -> str:
    """The text of a file as it was released."""
    return git("show", f"{COMMIT}:{path}").decode()
