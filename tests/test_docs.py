"""The docs' Python examples run, and their YAML is a valid config."""

import re

import pytest
import yaml
from support import ROOT

from roadtest.pipeline.starter import write_starter
from roadtest.studies.config import load_config

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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
