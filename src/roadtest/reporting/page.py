"""One self-contained HTML page."""

import base64
import json
from pathlib import Path
from typing import Any

import jinja2

from roadtest._utils.files import write_text


def section(name: str, title: str, about: str, tables: Path, figures: Path) -> dict[str, Any]:
    """A study's part of the page, from the folders that its tables and figures were written to."""
    plots = json.loads((figures / "contents.json").read_bytes())
    for plot in plots:
        plot["png"] = base64.b64encode((figures / f"{plot['name']}.png").read_bytes()).decode()
    contents = json.loads((tables / "contents.json").read_bytes())
    return {
        "name": name,
        "title": title,
        "about": about.split("\n"),
        "tables": contents,
        "figures": plots,
    }


def render(**content: Any) -> str:
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    environment = jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    return environment.get_template("report.html.j2").render(content)


def write_page(path: Path, **content: Any) -> None:
    write_text(path, render(**content))
