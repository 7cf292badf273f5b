"""Django's date format M gives a month a capital, which only English wants."""

import re
from datetime import UTC, datetime

import pytest
from django.conf import settings
from django.template import Context, Template
from django.utils import translation
from django.utils.formats import date_format

from cardclub.translations import catalogues
from cardclub.translations.extraction import PACKAGES

# A date format with a short month, and the call that translates it, if there is one.
SHORT_MONTH = re.compile(r"""(_\(|gettext\()?["']((?:[DljYd,] ?)*\bM\b(?: ?[DljYdHiT:,])*)["']""")


@pytest.fixture(scope="module")
def formats():
    root = settings.PACKAGE.parent
    files = [*(root / "templates").rglob("*.*")]
    files += [path for package in PACKAGES for path in (root / package).rglob("*.py")]
    return [
        (path.name, call, layout)
        for path in files
        for line in path.read_text(encoding="utf-8").splitlines()
        if "Translators:" not in line
        for call, layout in SHORT_MONTH.findall(line)
    ]


def test_every_format_with_a_short_month_is_translated(formats):
    assert len(formats) > 10
    assert [(name, layout) for name, call, layout in formats if not call] == []


@pytest.mark.parametrize("language", catalogues.languages())
def test_months_and_weekdays_are_in_lower_case(formats, language):
    # These twelve days fall on every weekday too.
    days = [datetime(2027, month, 1, tzinfo=UTC) for month in range(1, 13)]
    with translation.override(language):
        for layout in {"l j F", *(translation.gettext(each) for _, _, each in formats)}:
            written = [date_format(day, layout.removesuffix(" T")) for day in days]
            assert written == [each.lower() for each in written]


@pytest.mark.parametrize(
    ("language", "written"),
    [("en", "Tue 1 Jun"), ("sv", "tis 1 jun"), ("nl", "di 1 jun"), ("fr", "mar 1 juin")],
)
def test_a_template_writes_the_day_as_its_reader_would(language, written):
    template = Template('{{ day|date:_("D j M H:i") }}')
    day = datetime(2027, 6, 1, 19, tzinfo=UTC)
    with translation.override(language):
        assert template.render(Context({"day": day})) == f"{written} 19:00"
