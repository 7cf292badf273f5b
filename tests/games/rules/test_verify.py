import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import call_command
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.rules.record import BadRecord, check_record

RECORDS = sorted((Path(__file__).parents[2] / "records").glob("*.json"))
TEXT = next(path for path in RECORDS if path.name == "bluffstopp.json").read_text()
GOOD = json.loads(TEXT)


@pytest.fixture
def verdict(tmp_path, capsys):
    def verdict(content):
        path = tmp_path / "match.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        try:
            call_command("verify", str(path))
            status = 0
        except SystemExit as exit:
            status = exit.code
        (line,) = capsys.readouterr().out.splitlines()
        assert status == (line != f"{path}: ok")
        return line.removeprefix(f"{path}: ")

    return verdict


def with_move(number, entry):
    return {"moves": [*GOOD["moves"][: number - 1], entry, *GOOD["moves"][number:]]}


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_every_kept_record_verifies(verdict, path):
    assert verdict(path.read_bytes()) == "ok"


def test_keys_that_are_not_known_are_ignored_and_options_may_be_left_out(verdict):
    record = GOOD | {"weather": "fine", "moves": [move | {"at": 1} for move in GOOD["moves"]]}
    del record["options"]
    assert verdict(record) == "ok"


def test_a_whole_number_may_be_written_with_a_point(verdict):
    assert verdict(json.loads(TEXT, parse_int=float)) == "ok"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_record_may_be_saved_by_any_editor(verdict, encoding):
    assert verdict(TEXT.replace("Seat 0", "Åsa").replace("\n", "\r\n").encode(encoding)) == "ok"


@pytest.mark.parametrize(
    ("change", "line"),
    [
        (
            with_move(3, {"seat": 0, "move": "lay 2H as KS"}),
            'move 3: "lay 2H as KS": You do not hold that card.',
        ),
        (
            with_move(2, {"seat": 1, "move": "proceed"}),
            'move 2: "proceed": Only the table makes that move.',
        ),
        (with_move(1, {"seat": 3, "move": "pass"}), "move 1: there is no seat 3"),
        (with_move(1, {"seat": True, "move": "pass"}), "move 1: there is no seat true"),
        (with_move(4, "allow"), 'move 4: must be an object with a "seat" and a string "move"'),
        ({"moves": GOOD["moves"][:5]}, "the match is unfinished after its 5 moves"),
        (
            {"moves": [*GOOD["moves"], {"seat": 0, "move": "leave"}]},
            f'move {len(GOOD["moves"]) + 1}: "leave": The match is over.',
        ),
        ({"places": [1, 1, 1]}, f"the places are wrong: the moves give {GOOD['places']}"),
        ({"shuffles": GOOD["shuffles"][:1]}, "shuffle 2 is needed, and missing"),
        ({"shuffles": GOOD["shuffles"] * 2}, "4 shuffles are listed, but the match needs 2"),
        ({"shuffles": ["2C " * 52]}, "shuffle 1 must hold the 52 cards shuffled"),
        ({"shuffles": ["2C joker"]}, 'shuffle 1: "joker" is not a card'),
        ({"format": 2}, '"format" is 2; this version reads 1'),
        ({"format": "1"}, '"format" must be a whole number without quotes, not "1"'),
        ({"shuffles": ["2C häst"]}, 'shuffle 1: "häst" is not a card'),
        ({"shuffles": ["2C a\u202eb"]}, 'shuffle 1: "a\\u202eb" is not a card'),
        ({"rules": 2}, '"rules" is 2; this version knows 1'),
        ({"game": "snap"}, '"game" is "snap"; the games are stop-the-bus, bluffstopp, stress'),
        ({"seats": ["Åsa"]}, "Bluffstopp takes 3 to 6 seats, not 1"),
        ({"options": {"deals": 0}}, "option deals must be 1 to 20"),
    ],
)
def test_a_wrong_record_gets_one_line_with_the_cause(verdict, change, line):
    assert verdict(GOOD | change) == line


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(b" \n", "the file is empty", id="empty"),
        pytest.param(TEXT[:500].encode(), "line 7, column 18: Unterminated string", id="cut short"),
        pytest.param(b"\x89PNG\r\n\x1a\n\0\0", "not valid JSON at line 1", id="binary"),
        pytest.param(b"[]", "a record is one JSON object", id="list"),
        pytest.param(b'{"club": {}}', "not the record of a match", id="other JSON"),
        pytest.param(b"[" * 100_000, "nested too deeply", id="deep"),
        pytest.param(b"9" * 100_000, "a number that is too long", id="long number"),
    ],
)
def test_a_file_that_is_no_record_gets_one_line_with_the_cause(verdict, content, cause):
    assert cause in verdict(content)


def test_a_huge_file_is_refused_unread(verdict):
    assert verdict(b" " * 21 * 2**20) == "too large: a record is at most 20 MB"


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("2C \n\0é", max_size=60),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["seat", "move", "\n"]), inner),
    max_leaves=5,
)


@settings(
    max_examples=150,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
@given(st.sampled_from(sorted({*GOOD} - {"options", "seats"})), JSON.filter(lambda v: v != 1))
def test_any_other_value_for_a_key_is_refused_in_one_short_line(key, value):
    with pytest.raises(BadRecord) as refused:
        check_record(GOOD | {key: value})
    assert str(refused.value).isprintable()
    assert len(str(refused.value)) < 150


@pytest.mark.slow
def test_the_command_needs_no_database_and_gives_each_file_its_line(tmp_path):
    files = [tmp_path / "missing.json", tmp_path, RECORDS[0]]
    ran = subprocess.run(
        [sys.executable, "manage.py", "verify", *files],
        cwd=Path(__file__).parents[3],
        env=os.environ | {"CARDCLUB_HOME": str(tmp_path / "no club")},
        capture_output=True,
        text=True,
    )
    assert ran.stdout.splitlines() == [
        f"{files[0]}: cannot be read: No such file or directory",
        f"{files[1]}: cannot be read: Is a directory",
        f"{files[2]}: ok",
    ]
    assert (ran.returncode, ran.stderr) == (1, "")
