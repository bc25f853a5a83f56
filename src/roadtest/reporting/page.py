"""One self-contained HTML page."""

import base64
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2

from roadtest._utils.files import write_text
from roadtest.reporting.tables.catalogue import CONTENTS, FINDINGS


@dataclass(frozen=True)
class ReportSection:
    """A study's part of the page.

    Attributes
    ----------
    name, title : str
        Its anchor and its heading.
    about, findings : list of str
        Paragraphs on what it is, and sentences on what it found.
    tables, figures : list of dict
        As in the ``contents.json`` of their folders. A figure also has its ``png``, in base 64.
    """

    name: str
    title: str
    about: list[str]
    findings: list[str]
    tables: list[dict[str, Any]]
    figures: list[dict[str, Any]]


def section(name: str, title: str, about: str, tables: Path, figures: Path) -> ReportSection:
    """Gather a study's part of the page.

    Parameters
    ----------
    name, title : str
        Its anchor and its heading.
    about : str
        What it is, with a line for each paragraph.
    tables, figures : pathlib.Path
        The folders to which its tables and figures were written.

    Returns
    -------
    ReportSection
    """
    plots = json.loads((figures / "contents.json").read_bytes())
    for plot in plots:
        plot["png"] = base64.b64encode((figures / f"{plot['name']}.png").read_bytes()).decode()
    findings = tables / FINDINGS
    return ReportSection(
        name=name,
        title=title,
        about=[paragraph for paragraph in about.split("\n") if paragraph],
        findings=json.loads(findings.read_bytes()) if findings.is_file() else [],
        tables=json.loads((tables / CONTENTS).read_bytes()),
        figures=plots,
    )


def render(**content: Any) -> str:
    """Fill the template report.html.j2, whose first lines list the `content` that it takes."""
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    environment = jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    return environment.get_template("report.html.j2").render(content)


def write_page(path: Path, **content: Any) -> None:
    """Write the page with `content`, as in `render`, to `path`."""
    write_text(path, render(**content))
