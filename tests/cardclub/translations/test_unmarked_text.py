"""Words that stand in a template outside any translate tag."""

import re
from html.parser import HTMLParser

from django.conf import settings
from django.template.base import Lexer, TokenType

TEMPLATES = settings.PACKAGE.parent / "templates"
# The club, the games, the players in the rules' examples, and web addresses.
NAMES = re.compile(r"Card Club|Bluffstopp|Stop the Bus|Stress|Åsa|Piet|\w+\.(com|org)\b\S*")
READ_ALOUD = {"alt", "aria-label", "data-confirm", "placeholder", "title"}
NOT_WORDS = {"code", "kbd", "pre", "script", "style"}


class Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self.hidden = [], 0

    def handle_starttag(self, tag, attrs):
        self.hidden += tag in NOT_WORDS
        self.texts += [value for name, value in attrs if name in READ_ALOUD and value]

    def handle_endtag(self, tag):
        self.hidden -= tag in NOT_WORDS

    def handle_data(self, data):
        if not self.hidden:
            self.texts.append(data)


def unmarked(template):
    reader, skipping_until = Reader(), None
    for token in Lexer(template).tokenize():
        tag = token.contents.split() if token.token_type == TokenType.BLOCK else [""]
        if skipping_until:
            skipping_until = None if tag[0] == skipping_until else skipping_until
        elif tag[0] in ("blocktranslate", "blocktrans", "comment"):
            skipping_until = f"end{tag[0]}"
        elif tag[0] == "block" and tag[1].endswith("class"):
            skipping_until = "endblock"
        else:
            reader.feed(token.contents if token.token_type == TokenType.TEXT else " ")
    reader.close()
    return [text.strip() for text in reader.texts if re.search(r"[^\W\d_]{2}", NAMES.sub("", text))]


def test_unmarked_words_are_noticed():
    template = """<p title="Tip" class="big">{% translate "Yes" %} or {{ no }}</p> Bluffstopp
        {% blocktranslate %}Marked{% endblocktranslate %} <code>curl</code> {# Why #}"""
    assert unmarked(template) == ["Tip", "or"]


def test_pages_and_mail_have_none():
    names = [path.relative_to(TEMPLATES).as_posix() for path in TEMPLATES.rglob("*.*")]
    found = {
        name: words
        for name in names
        if (words := unmarked((TEMPLATES / name).read_text(encoding="utf-8")))
    }
    assert found == {}
