import gettext
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from cardclub.translations import catalogues
from cardclub.translations.extraction import extract
from cardclub.translations.faults import fault_in


@pytest.fixture
def write(tmp_path, settings):
    settings.PACKAGE, settings.LOCALE_PATHS = tmp_path / "cardclub", [tmp_path / "locale"]
    (tmp_path / "templates").mkdir()
    (tmp_path / "games").mkdir()
    return lambda name, text: (tmp_path / name).write_text(text, encoding="utf-8")


def messages():
    call_command("messages", "fr", stdout=StringIO())


def test_strings_are_found_in_python_templates_and_scripts(write, tmp_path):
    write(
        "games/a.py",
        "from django.utils.translation import pgettext_lazy as p\n"
        "# Translators: a verb,\n# not a noun.\n"
        "a = p('button', 'Pa' 'ss')\nb = f'{gettext(\"Inside\")}'",
    )
    write(
        "templates/a.html",
        '{% translate "It\'s 5%" %}{% include "x" with a=_("Label") %}\n'
        "{% blocktranslate count n=n trimmed %}\n One {% plural %}{{ n }}{% endblocktranslate %}",
    )
    write("games/a.js", '`it\'s ${gettext("\\u{e5}")}`; ngettext(\n\t\'a\',\n\t"b",\n\tf(n),\n);')
    found = extract(tmp_path)

    assert found.problems == []
    assert {(s.context, s.text, s.plural) for s in found.domains["django"].values()} == {
        ("button", "Pass", None),
        (None, "Inside", None),
        (None, "It's 5%%", None),
        (None, "Label", None),
        (None, "One", "%(n)s"),
    }
    assert found.domains["django"]["button", "Pass"].comments == ["a verb, not a noun."]
    assert [(s.text, s.plural) for s in found.domains["djangojs"].values()] == [
        ("å", None),
        ("a", "b"),
    ]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("games/a.py", "gettext(f'Hello {name}')"),
        ("games/a.py", "gettext('Hello %s' % name)"),
        ("games/a.py", "ngettext('a', 'b', n); ngettext('a', 'c', n)"),
        ("games/a.js", "gettext(won ? 'a' : 'b')"),
        ("games/a.js", "gettext('a' + b)"),
        ("games/a.js", "pgettext('a', `b ${c}`)"),
        ("templates/a.html", "{% translate label %}"),
    ],
)
def test_a_string_that_cannot_be_extracted_is_named(write, name, source):
    write(name, source)
    with pytest.raises(CommandError, match=f"{name}:1: "):
        messages()


def test_updating_keeps_translations_and_changes_nothing_needlessly(write, tmp_path):
    po = catalogues.po_path(tmp_path / "locale", "fr", "django")
    write("games/a.py", "gettext('Hand'); gettext('Gone'); ngettext('card', 'cards', n)")
    messages()
    text = po.read_text().replace('"Hand"\nmsgstr ""', '"Hand"\nmsgstr "Main"')
    po.write_text(text.replace('[0] ""', '[0] "carte"').replace('[1] ""', '[1] "cartes"'))

    write("games/a.py", "\n\ngettext('Hand'); ngettext('card', 'cards', n)")
    write("games/a.js", "gettext('Hand')")
    messages()
    french = gettext.translation("django", tmp_path / "locale", ["fr"])
    assert [french.ngettext("card", "cards", n) for n in (0, 1, 2)] == ["carte", "carte", "cartes"]
    assert gettext.translation("djangojs", tmp_path / "locale", ["fr"]).gettext("Hand") == "Main"
    assert "Gone" not in po.read_text()

    before = po.read_bytes()
    write("games/a.py", "ngettext('card', 'cards', n)\ngettext('Hand')")
    messages()
    assert po.read_bytes() == before
    assert b"Date" not in before

    write("games/a.py", "ngettext('card', 'many cards', n)")
    messages()
    assert not catalogues.is_translated(catalogues.read(po)[None, "card"])


@pytest.mark.parametrize(
    ("english", "forms", "fault"),
    [
        (["%(a)s and %(b)d"], ["%(b)d et %(a)s"], None),
        (["One", "%(n)d"], ["%(n)d", "%(n)d"], None),
        (["Half"], ["50 %"], None),
        (["Hi %(name)s"], ["Salut"], "leaves out %(name)s"),
        (["Hi %(name)s"], ["Salut %(name)d"], "leaves out %(name)s"),
        (["One", "%(n)d"], ["Un", "Plusieurs"], "leaves out %(n)d"),
        (["Hi"], ["Salut {nom}"], "has the unknown placeholder {nom}"),
        (["%(n)d%%"], ["%(n)d %"], "has a lone %"),
        (["<b>Hi</b>"], ["<b>Salut"], "has other HTML tags"),
        (["“Hi”"], ['"Salut"'], "has a straight quotation mark"),
    ],
)
def test_faults_in_a_translation_are_seen(english, forms, fault):
    found = fault_in(english, forms)
    assert found.startswith(fault) if fault else found is None
