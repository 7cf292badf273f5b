"""One word for each thing, by the table of terms in the docs."""

import re

import pytest
from django.conf import settings

from cardclub.translations import catalogues
from cardclub.translations.extraction import DOMAINS
from cardclub.translations.faults import PLACEHOLDER

GUIDE = settings.PACKAGE.parent / "docs/programmers/translations.md"
SHUFFLE_CHECK = {
    "templates/history/shuffle_check.html",
    "cardclub/static/js/history/shuffle-check.js",
}


def messages_in(language):
    paths = [catalogues.po_path(settings.LOCALE_PATHS[0], language, each) for each in DOMAINS]
    return [message for path in paths for message in catalogues.read(path).values()]


def rejected_in(language):
    (row,) = re.findall(rf"^\| {language} \|.*", GUIDE.read_text(encoding="utf-8"), re.MULTILINE)
    words = [each.replace("*", r"\w*") for each in re.findall("`(.+?)`", row)]
    return re.compile(rf"\b(?:{'|'.join(words)})\b", re.IGNORECASE)


def test_a_rejected_word_is_noticed_in_its_forms_alone():
    found = rejected_in("nl").findall("Betwisten, gerapporteerd, instellingen, zonder rating")
    assert found == ["Betwisten", "gerapporteerd", "zonder rating"]


@pytest.mark.parametrize("language", catalogues.languages())
def test_no_translation_has_a_rejected_word(language):
    rejected = rejected_in(language)
    forms = [form for each in messages_in(language) for form in catalogues.forms_of(each)]
    assert [form for form in forms if rejected.search(PLACEHOLDER.sub("", form))] == []


def test_only_the_shuffle_check_speaks_of_a_hash_or_a_seed():
    technical = re.compile(r"\b(hash|seed)", re.IGNORECASE)
    speaking = [each for each in messages_in("sv") if technical.search(str(each.id))]
    assert {file for each in speaking for file, _line in each.locations} == SHUFFLE_CHECK
