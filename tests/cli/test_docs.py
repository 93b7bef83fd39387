"""The manual agrees with the code, and its links and pictures lead somewhere."""

import re

from scripts.write_reference import TABLES, with_current_table
from tests.support.profile import ROOT

DOCS = ROOT / "docs"
PAGES = [*ROOT.glob("*.md"), *DOCS.glob("*.md")]


def prose_of(page):
    """Return a page's text without its blocks of code, in which a # begins no heading."""
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def links_of(page):
    """Return the file and the anchor of each relative link and picture."""
    links = []
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose_of(page)):
        name, _, anchor = target.partition("#")
        file = (page.parent / name).resolve() if name else page
        links.append((file, anchor))
    return links


def anchors_of(page):
    """Return the anchors that GitHub makes of a page's headings."""
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def files_linked_from(*pages):
    return {file for page in pages for file, _ in links_of(page)}


def test_the_generated_tables_are_up_to_date():
    for page in TABLES:
        assert page.read_text() == with_current_table(page), "run python -m scripts.write_reference"


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in PAGES:
        for file, anchor in links_of(page):
            if not file.exists() or (anchor and anchor not in anchors_of(file)):
                broken.append(f"{page.name}: {file.name}#{anchor}")
    assert broken == []


def test_the_readme_and_the_index_list_every_page():
    for listing in (ROOT / "README.md", DOCS / "README.md"):
        assert set(DOCS.glob("*.md")) - files_linked_from(listing) - {listing} == set()


def test_every_picture_is_used_and_has_a_description():
    assert set(DOCS.rglob("*.png")) - files_linked_from(*PAGES) == set()
    assert [page.name for page in PAGES if "![](" in prose_of(page)] == []


def test_every_command_is_documented(profile):
    commands = re.findall(r"^    ([a-z]+) ", profile.run("--help"), re.MULTILINE)
    page = (DOCS / "command-line.md").read_text()
    assert "ask" in commands
    assert [name for name in commands if f"`{name}" not in page] == []
