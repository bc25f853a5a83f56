"""The docs' examples run, their links lead somewhere, and the reference is whole and current."""

import inspect
import re

import pytest
import yaml
from support import ROOT

import roadtest as rt
from docs import make_reference
from roadtest.pipeline.starter import write_starter
from roadtest.studies.config import load_config

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_python_examples_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks(page, "python")), {"__name__": "__main__"})
    assert capsys.readouterr().out


@pytest.mark.parametrize(
    "text", [text for page in PAGES for text in blocks(page, "yaml")], ids=lambda text: text[:30]
)
def test_yaml_examples_are_valid(text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_starter(tmp_path)
    assert load_config(yaml.safe_load(text)).studies


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_sections_find_their_headings(page):
    broken = []
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text()):
        target = page.parent / file if file else page
        # benchmarks/speed.md has a heading only for each group that has been timed.
        if target.resolve() in PAGES and anchor not in anchors(target):
            broken.append(f"{file}#{anchor}")
    assert broken == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_reference_is_current():
    is_current = make_reference.PAGE.read_text(encoding="utf-8") == make_reference.reference()
    assert is_current, "Run `python docs/make_reference.py`."


@pytest.mark.parametrize("name", rt.__all__)
def test_docstring_gives_every_parameter_and_no_other(name):
    definition = getattr(rt, name)
    section = make_reference.sections(definition).get("Parameters", "")
    described = [
        parameter.lstrip("*")
        for first_line, text in make_reference.entries(section)
        for parameter in first_line.partition(" : ")[0].split(", ")
        if text.strip()
    ]
    assert sorted(described) == sorted(inspect.signature(definition).parameters)
