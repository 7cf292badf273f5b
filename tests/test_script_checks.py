"""The checks that `make lint` makes of new scripts can fail."""

import json

import pytest

from tests.support.club import CHECKOUT
from tests.support.scripts import problems

pytestmark = pytest.mark.slow

CONFIG = json.loads((CHECKOUT / "tsconfig.json").read_text())
FINE = """
import { old } from "./old.js";
const NAMES = new Set(["a", "b"]);
/** @param {HTMLElement} element */
export const start = (element) => document.body.append(element, old(NAMES));
"""
UNTYPED = {
    "bare.js": "export function twice(n) { return 2 * n; }",
    "wrong.js": "/** @type {number} */\nexport const n = 'one';",
}
ACTING = {
    "listens.js": "addEventListener('click', () => {});",
    "looks.js": "export const body = document.body;",
    "waits.js": "export const timer = { id: setTimeout(() => {}, 1) };",
    "runs.js": "import './old.js';",
    "static.js": "export class A { static id = setTimeout(() => {}, 1); }",
}


def test_only_new_scripts_need_types_and_must_do_nothing_on_import(tmp_path):
    old = "export const old = (x) => x; document.title = 1;"
    for name, source in {"old.js": old, "fine.js": FINE, **UNTYPED, **ACTING}.items():
        (tmp_path / name).write_text(source)
    config = CONFIG | {"include": ["*.js"], "exclude": ["old.js"]}
    (tmp_path / "tsconfig.json").write_text(json.dumps(config))

    found = {(each.split("(")[0], "on import" in each) for each in problems(tmp_path)}

    assert found == {(name, name in ACTING) for name in UNTYPED | ACTING}


def test_the_list_of_older_scripts_does_not_grow():
    assert len(CONFIG["exclude"]) <= 73
