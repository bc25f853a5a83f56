"""The keys of claims.yaml."""

from typing import Annotated, Any, Literal

import pydantic

from roadtest._utils.schema import Section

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
        The standard deviation over seeds, for a cell whose table does not measure it. It is 0 for
        a model that has no seed.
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
    def _is_cell_or_judge(self) -> Check:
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
    def _known_cause_is_stated(self) -> Cause:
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
    def _rules_have_their_figures(self) -> Claim:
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
