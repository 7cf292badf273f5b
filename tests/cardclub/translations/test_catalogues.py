"""The club's own translations. After changing a string, run `make messages` and translate it."""

import pytest
from django.conf import settings

from cardclub.translations import catalogues
from cardclub.translations.extraction import DOMAINS, extract
from cardclub.translations.faults import fault_in

each_file = pytest.mark.parametrize(
    ("language", "domain"),
    [(language, domain) for language in catalogues.languages() for domain in DOMAINS],
)


@pytest.fixture(scope="module")
def found():
    return extract(settings.PACKAGE.parent)


@pytest.fixture
def path(language, domain):
    return catalogues.po_path(settings.LOCALE_PATHS[0], language, domain)


def english(message):
    return list(message.id) if message.pluralizable else [message.id]


def test_every_marked_string_can_be_extracted(found):
    assert found.problems == []


@each_file
def test_the_file_holds_just_the_strings_of_the_source(found, path, domain):
    in_source = {(key, source.plural) for key, source in found.domains[domain].items()}
    in_file = {
        (key, message.id[1] if message.pluralizable else None)
        for key, message in catalogues.read(path).items()
    }
    assert in_file == in_source, "Run `make messages`."


@each_file
def test_no_translation_is_missing_or_fuzzy(found, path, domain):
    done = {key for key, each in catalogues.read(path).items() if catalogues.is_translated(each)}
    assert [key for key in found.domains[domain] if key not in done] == []


@each_file
def test_placeholders_and_tags_match_the_english(path):
    faults = {
        key: fault
        for key, message in catalogues.read(path).items()
        if catalogues.is_translated(message)
        and (fault := fault_in(english(message), catalogues.forms_of(message)))
    }
    assert faults == {}


@each_file
def test_the_compiled_file_is_up_to_date(path, language):
    fresh = catalogues.compiled(language, catalogues.read(path))
    stale = path.with_suffix(".mo").read_bytes() != fresh
    assert not stale, "Run `make messages`."
