import pytest

from accounts.pasted_people import read_people

ASA, BO = ("Åsa Öberg", "asa@example.org"), ("Bo Berg", "bo@example.org")
BO_ALONE = ("Bo Berg", "")


def read(text):
    return [(person.name, person.address) for person in read_people(text).people]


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
        "Åsa Öberg asa@example.org\nBo Berg bo@example.org\nÅsa Öberg <ASA@example.org>",
    ],
)
def test_a_list_gives_the_same_people_however_it_was_copied(text):
    assert read(text) == [ASA, BO]


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("Åsa, Bo, Cia", [("Åsa", ""), ("Bo", ""), ("Cia", "")]),
        ("- Åsa Öberg\n- Bo Berg", [("Åsa Öberg", ""), BO_ALONE]),
        ("Åsa Öberg, asa@example.org", [ASA]),
        ("Åsa Öberg <asa@example.org>, Bo Berg", [ASA, BO_ALONE]),
        ("Name\tEmail\nÅsa Öberg\tasa@example.org\nBo Berg\t-", [ASA, BO_ALONE]),
        ("Voornaam;Tussenvoegsel;Achternaam\nJan;van der;Berg", [("Jan van der Berg", "")]),
        ("bo.berg+club@x.org cia@x.org", [("Bo Berg", "bo.berg+club@x.org"), ("Cia", "cia@x.org")]),
        ("Göran <goran@xn--smrgs-pra0j.example>", [("Göran", "goran@smörgås.example")]),
        # A mistyped address is passed on, so that the staff are asked to mend it.
        ("Name,Email\nBo,bo.example.org", [("Bo", "bo.example.org")]),
    ],
)
def test_names_and_addresses_may_each_be_missing(text, people):
    assert read(text) == people


def test_titles_and_headings_are_reported_as_left_out():
    assert read_people("Our club\nÅsa\tasa@example.org\n12\t34").left_out == ["Our club", "12 34"]
    assert read_people("Name\tEmail\nÅsa\t").left_out == ["Name Email"]
