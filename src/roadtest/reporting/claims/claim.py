"""A paper's claims, as its claims.yaml states them. They are checked before anything is fitted."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import pydantic
import yaml

from roadtest._utils.checks import require_choice
from roadtest._utils.imports import import_object, signature_of
from roadtest._utils.schema import Section
from roadtest.reporting.claims.schema import Check, Claim, JournalTable

CLAIMS_FILE = "claims.yaml"


class _ClaimsFile(Section):
    shared: Any = None  # A place for YAML anchors.
    other_studies: list[str] = []  # Those that a config defines, and paper.yaml does not.
    stand_ins: dict[str, str] = {}
    claims: dict[str, Claim] = pydantic.Field(min_length=1)
    tables: dict[Annotated[str, pydantic.Field(pattern=r"^\w+$")], JournalTable] = {}


@dataclass(frozen=True)
class PaperClaims:
    """A paper's claims and tables, with what paper.yaml says of it.

    Attributes
    ----------
    folder : pathlib.Path
        The paper's folder.
    title, about : str
        Its name, and a few words on it.
    labels : dict
        The paper's names for models, series and samples.
    studies : list of str
        The studies that its claims may read.
    stand_ins : dict
        For a study, another that is read in its place if the suite has it.
    claims, tables : dict
        Each `Claim` and `JournalTable`, by name.
    """

    folder: Path
    title: str
    about: str
    labels: dict[str, str]
    studies: list[str]
    stand_ins: dict[str, str]
    claims: dict[str, Claim]
    tables: dict[str, JournalTable]


def load_claims(folder: Path) -> PaperClaims:
    """Read the claims of the paper in `folder`. A fault is a ValueError that names its place."""
    path = folder / CLAIMS_FILE
    try:
        stated = _ClaimsFile.model_validate(_read_yaml(path))
    except pydantic.ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "top level"
        problem = first["msg"].removeprefix("Value error, ")
        raise ValueError(f"{path}, {place}: {problem}") from None
    about = _read_yaml(folder / "paper.yaml")
    return PaperClaims(
        folder=folder,
        title=about.get("title") or folder.name,
        about=about.get("about", ""),
        labels={str(key): str(label) for key, label in about.get("labels", {}).items()},
        studies=[*about.get("studies", {}), *stated.other_studies],
        stand_ins=stated.stand_ins,
        claims=stated.claims,
        tables=stated.tables,
    )


def judge_paths(folder: Path) -> list[str]:
    """Check a paper's claims, and list its judges.

    Parameters
    ----------
    folder : pathlib.Path
        The paper's folder.

    Returns
    -------
    list of str
        The judges' import paths.

    Raises
    ------
    ValueError
        If a claim is malformed, or names a study, a judge or an option that does not exist.
    """
    paper = load_claims(folder)
    for study in [*paper.stand_ins, *paper.stand_ins.values()]:
        require_choice(f"study in the stand_ins of {folder / CLAIMS_FILE}", study, paper.studies)
    paths = set()
    for place, reader in _readers(paper):
        try:
            for study in [reader.study, *reader.also]:
                require_choice("study", study, paper.studies)
            if isinstance(reader, Check) and reader.judge:
                _check_judge(reader)
                paths.add(reader.judge)
        except ValueError as error:
            raise ValueError(f"{folder / CLAIMS_FILE}, {place}: {error}") from None
    return sorted(paths)


def _readers(paper: PaperClaims) -> Iterator[tuple[str, Check | JournalTable]]:
    for name, claim in paper.claims.items():
        for check in [*claim.test, *claim.fair_test]:
            yield f"claims.{name}", check
    for name, table in paper.tables.items():
        yield f"tables.{name}", table


def _check_judge(check: Check) -> None:
    try:
        signature_of(import_object(check.judge)).bind("evidence", **check.options)
    except TypeError as error:
        raise ValueError(f"The judge {check.judge} cannot be called: {error}.") from None


def _read_yaml(path: Path) -> Any:
    if not path.is_file():
        raise ValueError(f"There is no file {path}. docs/papers.md says what a paper holds.")
    try:
        with path.open("rb") as file:
            _refuse_repeated_claims(path, yaml.compose(file, yaml.CSafeLoader))
        return yaml.load(path.read_bytes(), yaml.CSafeLoader) or {}
    except yaml.YAMLError as error:
        raise ValueError(f"{path} is not valid YAML: {error}") from None


def _refuse_repeated_claims(path: Path, document: yaml.Node | None) -> None:
    """YAML keeps only the last of two equal keys, which would lose a claim in silence."""
    if not isinstance(document, yaml.MappingNode):
        return
    for section, entries in document.value:
        if section.value == "claims" and isinstance(entries, yaml.MappingNode):
            names = Counter(name.value for name, _ in entries.value)
            for name, count in names.items():
                if count > 1:
                    raise ValueError(f"{path}: two claims are named {name}. Rename one.")
