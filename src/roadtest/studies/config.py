"""The whole config: its suites, its own studies, and the papers that it takes in."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import pydantic
import yaml

from roadtest._utils.checks import require_choice
from roadtest._utils.files import BUNDLE
from roadtest._utils.schema import Section
from roadtest.studies.study import Study, check_study, parse, reported_at

CONFIG_FILE = "config.yaml"
PAPER_FILE = "paper.yaml"
# The workflow's own rules and folders, whose names no suite can take.
RESERVED = {
    *["download", "prepare", "forecast", "score", "tables", "figures", "scorecard", "report"],
    *["all", "logs", "reference", "studies", "verify"],
}
Suites = dict[str, Annotated[list[str], pydantic.Field(min_length=1)]]


class _ConfigFile(Section):
    format: Literal[1] = 1
    papers: list[str] = []
    suites: Suites = {}
    studies: dict[str, dict[str, Any]] = {}
    scorecard: list[str] = []


class _PaperFile(Section):
    title: str = ""
    about: str = ""
    labels: dict[str, str] = {}
    suites: Suites = {}
    studies: dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Suite:
    """A target of the workflow.

    Attributes
    ----------
    studies : list of str
        The studies that it runs.
    papers : list of Path
        The folders of the papers whose claims it judges.
    """

    studies: list[str]
    papers: list[Path]


@dataclass(frozen=True)
class Config:
    """A checked config, with its papers taken in.

    Attributes
    ----------
    suites : dict of Suite
        The targets. The first is the default.
    studies : dict of Study
        The config's own studies, and its papers'.
    papers : list of Path
        The folders of the papers that it lists.
    """

    suites: dict[str, Suite]
    studies: dict[str, Study]
    papers: list[Path]


def load_config(entries: dict[str, Any]) -> Config:
    """Check the `entries` of a config file, and take in the papers that they list."""
    root = parse(_ConfigFile, entries, CONFIG_FILE)
    with reported_at(f"{CONFIG_FILE}, papers"):
        folders = [_paper_folder(name) for name in root.papers]
    papers = {folder: _read_paper(folder) for folder in folders}
    studies = _studies(root, papers)
    return Config(suites=_suites(root, papers, studies), studies=studies, papers=folders)


def _paper_folder(name: str) -> Path:
    for folder in [Path(name), BUNDLE / name]:
        if (folder / PAPER_FILE).is_file():
            return folder
    raise ValueError(f"There is no file {name}/{PAPER_FILE}. List each paper by its folder.")


def _read_paper(folder: Path) -> _PaperFile:
    path = folder / PAPER_FILE
    try:
        entries = yaml.safe_load(path.read_text(encoding="utf-8-sig"))
    except yaml.YAMLError as error:
        raise ValueError(f"{path} is not valid YAML: {error}") from None
    paper = parse(_PaperFile, entries, str(path))
    whole_paper = {folder.resolve().name: list(paper.studies)}
    return paper.model_copy(update={"suites": whole_paper | paper.suites})


def _studies(root: _ConfigFile, papers: dict[Path, _PaperFile]) -> dict[str, Study]:
    entries: dict[str, dict[str, Any]] = {}
    files: dict[str, str] = {}
    for folder, paper in papers.items():
        for name, study in paper.studies.items():
            if name in entries:
                raise ValueError(f"{folder} and {files[name]} both have a study {name!r}.")
            entries[name] = _overlaid({"labels": paper.labels}, study)
            files[name] = str(folder / PAPER_FILE)
    for name, study in root.studies.items():
        entries[name] = _overlaid(entries.get(name, {}), study)
        files[name] = CONFIG_FILE

    studies = {}
    for name, study in entries.items():
        _require_folder_name(name)
        place = f"{files[name]}, studies.{name}"
        studies[name] = parse(Study, study, place)
        check_study(studies[name], place)
    return studies


def _overlaid(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Lay changes over a mapping at every depth. A null in place of a whole section removes it."""
    merged = dict(base)
    for key, value in changes.items():
        is_section = isinstance(base.get(key), dict)
        if is_section and value is None:
            del merged[key]
        elif is_section and isinstance(value, dict):
            merged[key] = _overlaid(base[key], value)
        else:
            merged[key] = value
    return merged


def _suites(
    root: _ConfigFile, papers: dict[Path, _PaperFile], studies: dict[str, Study]
) -> dict[str, Suite]:
    of_papers: dict[str, Suite] = {}
    for folder, paper in papers.items():
        for name, members in paper.suites.items():
            with reported_at(f"{folder / PAPER_FILE}, suites.{name}"):
                if name in of_papers or name in root.suites:
                    raise ValueError("Another suite has this name. Rename one of them.")
                for member in members:
                    require_choice("study", member, studies)
            of_papers[name] = Suite(studies=members, papers=[folder])

    with reported_at(f"{CONFIG_FILE}, scorecard"):
        for name in root.scorecard:
            require_choice("suite", name, [*root.suites, *of_papers])
    # A config that lists no papers is judged against those that come with the package.
    bundled = [path.parent for path in sorted(BUNDLE.glob(f"papers/*/{PAPER_FILE}"))]

    suites: dict[str, Suite] = {}
    for name, members in root.suites.items():
        included: list[str] = []
        judged = (list(papers) or bundled) if name in root.scorecard else []
        for member in members:
            with reported_at(f"{CONFIG_FILE}, suites.{name}"):
                require_choice("study", member, [*studies, *of_papers])
            part = of_papers.get(member, Suite(studies=[member], papers=[]))
            included += part.studies
            judged = judged + part.papers
        suites[name] = Suite(list(dict.fromkeys(included)), list(dict.fromkeys(judged)))

    suites |= of_papers
    if not suites:
        raise ValueError(f"{CONFIG_FILE} has nothing to run. Add `suites` or `papers`.")
    for name in suites:
        _require_folder_name(name, taken=name in RESERVED)
    return suites


def _require_folder_name(name: str, taken: bool = False) -> None:
    if taken or not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII):
        raise ValueError(
            f"{CONFIG_FILE}: {name!r} cannot name a folder here. "
            "Use another name, of letters, digits and _."
        )
