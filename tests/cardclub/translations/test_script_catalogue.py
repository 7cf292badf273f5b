import gzip
import json
import re

import pytest
from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation

from cardclub.translations import catalogues
from cardclub.web.script_catalogue import catalogue_url

# Its share of the 150 KB that a first visit to a table may transfer.
BUDGET = 12_000


@pytest.mark.parametrize("language", catalogues.languages())
def test_it_is_small_lasting_and_holds_our_script_strings_alone(client, language):
    headers = {"Accept-Encoding": "gzip, br", "Accept-Language": "en"}
    answer = client.get(catalogue_url(language), headers=headers)
    assert "immutable" in answer["Cache-Control"]
    assert answer["Content-Encoding"] == "gzip"
    assert len(answer.content) < BUDGET

    script = gzip.decompress(answer.content).decode()
    served = json.loads(re.search(r"newcatalog = (\{.*?\n  \});", script, re.DOTALL)[1])
    ours = catalogues.read(catalogues.po_path(settings.LOCALE_PATHS[0], language, "djangojs"))
    assert set(served) == {"\x04".join(filter(None, key)) for key in ours}


def test_pages_name_the_version_for_their_language():
    with translation.override("nl"):
        assert catalogue_url("nl").replace("&", "&amp;") in render_to_string("base.html")


@pytest.mark.parametrize("query", ["", "?language=sv", "?language=sv&v=old", "?language=../%00"])
def test_any_other_address_follows_the_request_and_is_not_kept(client, query):
    answer = client.get(f"/jsi18n/{query}", headers={"Accept-Language": "sv"})
    assert (answer["Content-Language"], answer["Cache-Control"]) == ("sv", "no-cache, no-transform")
    assert "django.gettext" in answer.text
