"""The programs that `make test` does not run still name what exists."""

from importlib import import_module

import pytest

PROGRAMS = ["bench.__main__", "drills.__main__", "upgrades.__main__", "browser.screenshots"]


@pytest.mark.parametrize("program", [*PROGRAMS, "installed", "image.__main__"])
def test_a_program_can_be_imported(program):
    assert import_module(f"tests.{program}").main
