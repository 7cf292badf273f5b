import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from accounts.pasted_people import read_table

ASA, BO = ("Åsa Öberg", "asa@example.org"), ("Bo Berg", "bo@example.org")
BO_ALONE = ("Bo Berg", "")


def read(text):
    return [(person.name, person.address) for person in read_table(text).people()]


@pytest.mark.parametrize(
    "text",
    [
        'To: "Öberg, Åsa" <Asa@Example.org>, Bo Berg <bo@example.org>',
        "Öberg, Åsa <asa@example.org>; Berg, Bo <bo@example.org>;",
        "Till: Åsa Öberg\r\n <asa@example.org>,\r\n\t'Bo Berg' <bo@example.org>",
        "“Åsa Öberg” <mailto:asa@example.org> Bo Berg <bo@example.org>",
        "Öberg, Åsa <asa@example.org>\nBerg, Bo <bo@example.org>",
        "1. Åsa Öberg – asa@example.org\n2. Bo Berg (bo@example.org)",
        "Åsa\tÖberg\tasa@example.org\t070-123 45 67\nBo\tBerg\tbo@example.org\t\n",
        "asa@example.org\tÅsa Öberg\tMalmö\nbo@example.org\tBo Berg\tLund",
        "\ufeffA\u030asa O\u0308berg,asa@example.org\r\n\r\nBo\xa0Berg, bo@example.org\r\n,\r\n",
        "Klass 5B\n\nEfternamn;Förnamn;E-post\nÖberg;Åsa;asa@example.org\nBerg;Bo;bo@example.org",
        "Nom\tPrénom\tCourriel\nÖberg\tÅsa\tasa@example.org\nBerg\tBo\tbo@example.org",
        'Town,Name,Email\nLund,"Öberg, Åsa",asa@example.org\nLund,"Bo\nBerg",bo@example.org',
        "| Name | Email |\n|---|---|\n| Åsa Öberg | asa@example.org |\n|Bo Berg|bo@example.org|",
        "Åsa Öberg asa@example.org\nBo Berg bo@example.org",
        "Åsa Öberg, asa@example.org\nBo Berg <bo@example.org>",
        "Åsa Öberg, asa@example.org\nBo Berg; bo@example.org",
        "Åsa, Öberg, asa@example.org\nBo Berg, bo@example.org",
        "To: Åsa\n Öberg <asa@example.org>\nCc: Bo Berg <bo@example.org>",
        "Name;Fee;Email\nÅsa Öberg;5;asa@example.org\nBo Berg;5;bo@example.org\nTotal;10;",
        'Åsa Öberg,asa@example.org,"Ask Cia <cia@x.org>\nor Dan"\nBo Berg,bo@example.org,',
        "Name,Surname,Email\nÅsa,Öberg,asa@example.org\nBo,Berg,bo@example.org",
        "1\t5B\tÅsa\tÖberg\tasa@example.org\n2\t5B\tBo\tBerg\tbo@example.org",
        "Elev;Efternamn;Kontakt;Mejl\nÅsa;Öberg;c@x.org;asa@example.org\nBo;Berg;d@x.org;bo@example.org",
        "Name,Given Name,Family Name,E-mail 1 - Type,E-mail 1 - Value\n"
        "Åsa Öberg,Åsa,Öberg,* Work,asa@example.org ::: o@x.org\nBo Berg,Bo,Berg,*,bo@example.org",
        'Name;Note;Email\nÅsa Öberg;"Bakes, drives\nAsk cia@x.org\n\nDan";asa@example.org\n'
        "Bo Berg;;bo@example.org",
        "Name,E-mail 1 - Label,E-mail 1 - Value,E-mail 2 - Label,E-mail 2 - Value\n"
        "Åsa Öberg,Home,asa@example.org,Work,o@x.org\nBo Berg,,,Work,bo@example.org",
        "Name,E-mail Address,E-mail 2 Address\nÅsa Öberg,asa@example.org,\nBo Berg,,bo@example.org",
    ],
)
def test_a_list_gives_the_same_people_however_it_was_copied(text):
    assert read(text) == [ASA, BO]


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("Åsa, Bo, Cia", [("Åsa", ""), ("Bo", ""), ("Cia", "")]),
        ("Åsa, Bo, Cia\nDan, Eva", [(name, "") for name in ("Åsa", "Bo", "Cia", "Dan", "Eva")]),
        ("Bo\tBerg\nCia\t", [BO_ALONE, ("Cia", "")]),
        ("Name,Email,Partner email\nBo Berg,,c@x.org\nÅsa Öberg,asa@example.org,", [BO_ALONE, ASA]),
        ("- Åsa Öberg\n- Bo Berg", [("Åsa Öberg", ""), BO_ALONE]),
        ("Åsa Öberg, asa@example.org", [ASA]),
        ("Åsa Öberg <asa@example.org>, Bo Berg", [ASA, BO_ALONE]),
        ("Name\tEmail\nÅsa Öberg\tasa@example.org\nBo Berg\t-", [ASA, BO_ALONE]),
        ("Voornaam;Tussenvoegsel;Achternaam\nJan;van der;Berg", [("Jan van der Berg", "")]),
        ("bo.berg+club@x.org cia@x.org", [("Bo Berg", "bo.berg+club@x.org"), ("Cia", "cia@x.org")]),
        ("Göran <goran@xn--smrgs-pra0j.example>", [("Göran", "goran@smörgås.example")]),
        ('"Öberg, Åsa" <asa@example.org>, bo.berg@x.org', [ASA, ("Bo Berg", "bo.berg@x.org")]),
        ("'bo@x.org' <bo@x.org>, cia@x.org", [("Bo", "bo@x.org"), ("Cia", "cia@x.org")]),
        ("a@x.org, b@x.org,\nc@x.org", [("A", "a@x.org"), ("B", "b@x.org"), ("C", "c@x.org")]),
        ("Bo Berg, Åsa Öberg <asa@example.org>", [BO_ALONE, ASA]),
        ("Bo Berg\nÅsa Öberg\tasa@example.org\ncia@x.org", [BO_ALONE, ASA, ("Cia", "cia@x.org")]),
        ("Ismail\nCia", [("Ismail", ""), ("Cia", "")]),
        ("Bo\tBerg\nGary\tPlayer", [BO_ALONE, ("Gary Player", "")]),
        ("Voornaam;Tussenvoegsel;Achternaam\nJan;'t;Hart", [("Jan 't Hart", "")]),
        ("Name\tParent’s email\nBo Berg\tasa@example.org", [BO_ALONE]),
        ("Name,Email,Partner\nBo Berg,,c@x.org\nÅsa Öberg,asa@example.org,", [BO_ALONE, ASA]),
        ("Bo Berg\nÅsa Öberg\nBo Berg", [BO_ALONE, ("Åsa Öberg", ""), BO_ALONE]),
        ("Name;Email\nBo;bo@x,org", [("Bo", "bo@x")]),
        # A mistyped address is passed on, so that the staff are asked to mend it.
        ("Name,Email\nBo,bo.example.org", [("Bo", "bo.example.org")]),
    ],
)
def test_names_and_addresses_may_each_be_missing(text, people):
    assert read(text) == people


def test_what_is_not_used_is_reported():
    table = read_table(
        "Our club\nName\tTown\tEmail\nÅsa\tLund\ta@x.org b@x.org\n12\t34\nBo\t\tnone"
    )
    assert table.left_out == ["Our club", "12 34"]
    assert [person.unused for person in table.people()] == ["b@x.org · Lund", "none"]


def test_an_open_quotation_mark_does_not_swallow_the_rows_below():
    with pytest.raises(ValidationError, match="Line 2 has a stray quotation mark"):
        read_table('Åsa\tLund\nBo\t"Malmö\nCia\tLund\nDan\tLund')


@given(st.lists(st.sampled_from([*"\t\n\r ,;|\"'<>()@.\\:", "Bo", "Name", "Email", "b@x.org"])))
def test_any_text_gives_people_or_a_reason(pieces):
    try:
        assert read("".join(pieces))
    except ValidationError as error:
        assert error.messages
