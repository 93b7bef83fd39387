import re

from scripts.write_reference import PAGES
from tests.support.profile import ROOT


def test_the_generated_pages_are_up_to_date():
    for file, write in PAGES.items():
        assert file.read_text() == write(), "run scripts/write_reference.py"


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    pages = list(ROOT.glob("docs/*.md"))
    for page in [ROOT / "README.md", *pages]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
    assert all(f"(docs/{page.name})" in (ROOT / "README.md").read_text() for page in pages)


def test_every_command_is_documented(profile):
    commands = re.findall(r"^    ([a-z]+) ", profile.run("--help"), re.MULTILINE)
    page = (ROOT / "docs/command-line.md").read_text()
    assert "ask" in commands and [name for name in commands if f"`{name}" not in page] == []
