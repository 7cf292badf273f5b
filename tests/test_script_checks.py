"""The checks that `make lint` makes of new scripts can fail."""

import json

import pytest

from tests.support import browser_features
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


def test_only_older_scripts_are_excused_from_the_type_check():
    older = (CHECKOUT / "tests/older_scripts.txt").read_text().splitlines()
    excused = [CHECKOUT / path for path in CONFIG["exclude"]]
    scripts = CHECKOUT / "cardclub/static/js"
    assert [path for path in excused if str(path.relative_to(scripts)) not in older] == []
    assert [path for path in excused if not path.is_file()] == []


def test_what_safari_16_lacks_is_found(tmp_path):
    too_new = {
        "static.js": "export const a = Object.groupBy([], () => 1);",
        "member.js": "export const b = () => document.body.showPopover();",
        "untyped.js": "export const c = (set) => set.isSubsetOf(set);",
        "global.js": "export const d = () => requestIdleCallback(() => {});",
        "pattern.js": "export const e = /(?<=a)b/;",
        "sign.css": 'a::after { content: "x" / ""; }',
        "colour.css": "a { color: color-mix(in srgb, red, blue); }",
        "selector.css": "a:popover-open { top: 0; }",
        "menu.html": '<nav class="{{ a }}" popover></nav>',
    }
    fine = {
        "fine.js": "export const f = (list) => list.toSorted().at(-1) ?? document.body.inert;",
        "fine.css": '@supports (content: "" / "") { a:has(b)::after { content: "x" / ""; } }',
        "fine.html": '<dialog class="popover"></dialog>',
    }
    for name, source in (too_new | fine).items():
        (tmp_path / name).write_text(source)

    found = browser_features.problems(tmp_path, ["."])

    assert {each.split(":")[0] for each in found} == set(too_new)
