"""A paper's claims, as its claims.yaml states them. They are checked before anything is fitted."""

import inspect
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import pydantic
import yaml

from roadtest._utils.checks import require_choice
from roadtest._utils.imports import import_object
from roadtest._utils.schema import Section

CLAIMS_FILE = "claims.yaml"
Role = Literal["headline", "supporting", "rival"]
Rule = Literal["ratio", "r_squared", "relative", "share", "count", "conditions"]
Side = Literal["both", "at_least", "at_most"]


class Check(Section):
    """Where our side of a claim comes from, and the rule that judges it.

    Parameters
    ----------
    study : str
        The study whose tables are read. Without it, the claim is not testable.
    also : list of str, optional
        Studies whose rows are added to those of `study`, if the suite has them.
    table, row, column
        A cell: the name of a table, the values that pick one row, and a column.
    over : str, optional
        A column, such as ``variant``, whose values are seeds. `row` then picks one row for each,
        and the figure is their mean.
    seed_sd : float, optional
        The standard deviation over seeds, for a cell whose table does not measure it.
    judge : str, optional
        In place of a cell, the import path of a function that returns a `Finding`.
    options : dict, optional
        The judge's keyword arguments.
    rule : {"conditions", "ratio", "r_squared", "relative", "share", "count"}
        The kind of figure, which sets the tolerance. The default is for a claim in words.
    side : {"both", "at_least", "at_most"}, default "both"
        With ``at_least``, no figure above the published one is a miss.
    """

    study: str
    also: list[str] = []
    table: str = ""
    row: dict[str, Any] = {}
    column: str = ""
    over: str = ""
    seed_sd: float | None = pydantic.Field(None, ge=0)
    judge: str = ""
    options: dict[str, Any] = {}
    rule: Rule = "conditions"
    side: Side = "both"

    @pydantic.model_validator(mode="after")
    def _is_cell_or_judge(self) -> "Check":
        of_cell = {"table", "row", "column", "over", "seed_sd"} & self.model_fields_set
        if self.judge and of_cell:
            raise ValueError(f"A test with a judge takes no {min(of_cell)}. Use `options`.")
        if self.judge:
            return self
        if not (self.table and self.column) or self.options:
            raise ValueError("Give either `table`, `row` and `column`, or `judge` and `options`.")
        if self.rule in ("conditions", "count"):
            raise ValueError("A cell needs a `rule`: ratio, r_squared, relative or share.")
        return self


def _as_list(checks: Any) -> Any:
    return [checks] if isinstance(checks, dict) else checks


# Alternatives: the first whose study is in the suite is used.
Checks = Annotated[list[Check], pydantic.BeforeValidator(_as_list)]


class Cause(Section):
    """Why a claim was not reproduced.

    Parameters
    ----------
    basis : {"shown by a run", "likely", "unknown"}
        How well we know.
    text : str, optional
        The cause or, if it is unknown, what was tried.
    """

    basis: Literal["shown by a run", "likely", "unknown"] = "unknown"
    text: str = ""

    @pydantic.model_validator(mode="after")
    def _known_cause_is_stated(self) -> "Cause":
        if self.basis != "unknown" and not self.text:
            raise ValueError("Say what the cause is, in `text`.")
        return self

    def __str__(self) -> str:
        opening = {
            "shown by a run": "The cause, shown by a run",
            "likely": "The likely cause",
            "unknown": "The cause is unknown",
        }[self.basis]
        return f"{opening}: {self.text.rstrip('.')}." if self.text else f"{opening}."


class Claim(Section):
    """One thing that a paper says.

    Parameters
    ----------
    statement : str
        The claim in plain words.
    role : {"headline", "supporting", "rival"}
        A rival's cell is a figure that the paper prints for another method.
    source : str, optional
        Where the claim was read.
    published : float, optional
        The paper's figure. A claim in words has none.
    out_of : int, optional
        For a count, the number of series in the paper.
    runs : int, default 1
        The number of runs of which `published` is the mean.
    sd : float, optional
        The authors' standard deviation over those runs. Without it, ours stands in.
    set_aside : str, optional
        A reason why the claim counts for nothing. Both figures are still shown.
    test : Check or list of Check
        The test under the authors' protocol. Of a list, the first that the suite can run is used.
    fair_test : Check, list of Check or "same", optional
        The test with the method as defined, and equal effort for its rivals.
    cause, fair_cause : Cause, optional
        Printed only if that test is not passed.
    """

    statement: str
    role: Role
    source: str = ""
    published: float | None = pydantic.Field(None, allow_inf_nan=False)
    out_of: int | None = pydantic.Field(None, ge=1)
    runs: int = pydantic.Field(1, ge=1)
    sd: float | None = pydantic.Field(None, ge=0)
    set_aside: str = ""
    test: Checks = pydantic.Field(min_length=1)
    fair_test: Checks = []
    cause: Cause = pydantic.Field(default_factory=Cause)
    fair_cause: Cause = pydantic.Field(default_factory=Cause)

    @pydantic.model_validator(mode="before")
    @classmethod
    def _copy_same_test(cls, entries: Any) -> Any:
        if isinstance(entries, dict) and entries.get("fair_test") == "same":
            return entries | {"fair_test": entries.get("test")}
        return entries

    @pydantic.model_validator(mode="after")
    def _rules_have_their_figures(self) -> "Claim":
        for check in [*self.test, *self.fair_test]:
            if check.rule != "conditions" and self.published is None:
                raise ValueError(f"The rule {check.rule} needs the `published` figure.")
            if check.rule == "relative" and self.published == 0:
                raise ValueError("The rule relative cannot judge a figure of 0. Choose another.")
            if check.rule == "count" and self.out_of is None:
                raise ValueError("A count needs `out_of`, the number of series in the paper.")
        if self.published is not None and any(check.rule == "conditions" for check in self.test):
            raise ValueError("The test needs a `rule`, to compare ours with the published figure.")
        if self.sd is not None and self.runs < 2:
            raise ValueError("`sd` needs `runs`, the number of the authors' runs.")
        return self


class JournalTable(Section):
    """A score table laid out as in the paper, with the published figures beside ours.

    Parameters
    ----------
    title, caption : str
        What is printed above and below it.
    study, also, table
        Where its figures come from, as in `Check`.
    where : dict, optional
        The values, or lists of values, that its rows must have.
    rows, columns : list of str
        The columns of the score table that go down the side, and along the top.
    values : list of str
        The figures to print.
    decimals : int, optional
        Without it, figures have three significant digits.
    star : str, optional
        A column of true and false, such as ``in_mcs``, that puts a star on a figure.
    """

    title: str
    caption: str = ""
    study: str
    also: list[str] = []
    table: str
    where: dict[str, Any] = {}
    rows: list[str] = pydantic.Field(min_length=1)
    columns: list[str] = pydantic.Field(min_length=1)
    values: list[str] = pydantic.Field(min_length=1)
    decimals: int | None = pydantic.Field(None, ge=0)
    star: str = ""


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
        inspect.signature(import_object(check.judge)).bind("evidence", **check.options)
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
