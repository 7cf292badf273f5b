"""Every link in the docs, and every file that they name, leads somewhere."""

import re
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
PAGES = [
    CHECKOUT / "README.md",
    CHECKOUT / "CHANGELOG.md",
    *sorted((CHECKOUT / "docs").rglob("*.md")),
]
SOURCE_FOLDERS = ["accounts", "cardclub", "docs", "games", "seeds", "templates", "tests"]
TEXT_SUFFIXES = {".py", ".js", ".css", ".html", ".toml", ".md", ".yaml"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(CHECKOUT)))


@pytest.fixture(scope="module")
def project_paths():
    below = [path for folder in SOURCE_FOLDERS for path in (CHECKOUT / folder).rglob("*")]
    return [path for path in [*CHECKOUT.iterdir(), *below] if "__pycache__" not in path.parts]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    found = re.findall(r'(?:\]\(|src=")([^)"\s]+)', prose(page))
    return [link for link in found if ":" not in link]


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def named_paths(page):
    """Source files, and paths from the top of the checkout. Capitals mark a placeholder."""
    quoted = re.findall(r"`([\w.][\w./-]*)`", prose(page))
    return [
        name
        for name in quoted
        if name.islower()
        and (
            Path(name).suffix in {".py", ".js", ".css", ".html"}
            or name.startswith(tuple(f"{f}/" for f in SOURCE_FOLDERS))
        )
    ]


@each_page
def test_every_relative_link_leads_to_a_file_and_a_heading(page):
    assert [link for link in links(page) if not leads_somewhere(link, page)] == []


@each_page
def test_every_file_that_a_page_names_exists(page, project_paths):
    """A page may leave out the first folders of a path, as in `js/tables/offer.js`."""
    paths = [path.as_posix() for path in project_paths]
    missing = [
        name
        for name in named_paths(page)
        if not any(p.endswith("/" + name.rstrip("/")) for p in paths)
    ]
    assert missing == []


def test_every_page_that_the_source_mentions_exists(project_paths):
    sources = [path for path in project_paths if path.suffix in TEXT_SUFFIXES and path.is_file()]
    missing = [
        (str(source.relative_to(CHECKOUT)), name)
        for source in sources
        for name in re.findall(r"\bdocs/[a-z/-]+\.md", source.read_text())
        if not (CHECKOUT / name).exists()
    ]
    assert missing == []


def test_the_readme_links_to_every_page():
    readme, *pages = PAGES
    linked = {CHECKOUT / link.partition("#")[0] for link in links(readme)}
    assert [page for page in pages if page not in linked] == []
