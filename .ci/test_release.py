"""The checks that keep the list of exceptions honest."""

import contextlib
import io
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import release
import released

# Stands in for a test program whose one test fails unless it is left out.
PROGRAM = """#!/bin/sh
[ "$1" = --list ] && echo "time::wrong: test" && exit
[ "$*" = "--quiet --exact --skip time::wrong" ]
"""


def errors_with(left_out: dict[str, str]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        program = Path(folder, "core")
        program.write_text(PROGRAM)
        program.chmod(0o755)
        return release.run("core", program, Path(folder), left_out)


class Exceptions(unittest.TestCase):
    def test_a_failing_test_fails_the_step_unless_it_is_listed(self):
        self.assertEqual(errors_with({}), ["the release's `core` fails with today's library"])
        self.assertEqual(errors_with({"time::wrong": "It pins a wrong result."}), [])

    def test_an_exception_must_name_a_test(self):
        expected = f"{release.EXCEPTIONS}: [core] has no test `wrong`"
        self.assertEqual(errors_with({"wrong": "Only a part of the name."})[0], expected)

    def test_an_exception_needs_a_target_and_a_reason(self):
        self.assertEqual(
            release.exception_errors({"cor": {"a": "Why."}, "core": {"b": " "}}, ["core"]),
            [
                f"{release.EXCEPTIONS}: the release has no test target or example `cor`",
                f"{release.EXCEPTIONS}: `b` in [core] needs a reason",
            ],
        )

    def test_a_clone_without_the_release_says_what_to_do(self):
        with mock.patch.object(released, "COMMIT", "0" * 40):
            with self.assertRaisesRegex(SystemExit, "git fetch --unshallow"):
                released.read("api.txt")
