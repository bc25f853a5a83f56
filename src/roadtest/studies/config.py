"""The whole config, checked before any job starts."""

import inspect
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

import pydantic

from roadtest._utils.checks import require_choice, suggestion
from roadtest._utils.schema import Section, checked_options, expand
from roadtest.datasets.download import registry
from roadtest.scoring.settings import Sample, Scoring
from roadtest.studies.designs.backtest import Backtest
from roadtest.studies.designs.expanding import Expanding
from roadtest.studies.designs.paths import Paths
from roadtest.studies.designs.splits import Splits
from roadtest.studies.entries import ModelEntry
from roadtest.studies.explanations import EXPLANATIONS, ONLY_IN
from roadtest.studies.fitting import KINDS
from roadtest.studies.sources import Source

RESERVED = {
    "reference",
    "studies",
    "logs",
    "verify",
    "download",
    "prepare",
    "forecast",
    "score",
    "tables",
    "figures",
    "report",
    "scorecard",
    "all",
}
DESIGNS = {"backtest": Backtest, "splits": Splits, "expanding": Expanding, "paths": Paths}


class Study(Section):
    kind: Literal["point", "distribution", "interval"]
    title: str = ""
    about: str = ""  # For the report: what the study is, and where it departs from the paper.
    data: dict[str, Source] = {}
    protocol: Annotated[
        Backtest | Splits | Expanding | Paths, pydantic.Field(discriminator="design")
    ]
    models: dict[str, ModelEntry] = pydantic.Field(min_length=1)
    scoring: Scoring = pydantic.Field(default_factory=Scoring)
    shards: int = pydantic.Field(1, ge=1, le=1000)

    @property
    def sources(self) -> dict[str, Source]:
        return {
            label: one for name, source in self.data.items() for label, one in source.expanded(name)
        }

    @property
    def files(self) -> list[str]:
        return list(
            dict.fromkeys(file for source in self.sources.values() for file in source.files)
        )

    @property
    def model_names(self) -> list[str]:
        return [
            label for name, entry in self.models.items() for label, _ in expand(name, entry.grid)
        ]

    @property
    def full_scoring(self) -> Scoring:
        """With the defaults that come from the rest of the study filled in."""
        periods = {name: Sample(period=name) for name in self.protocol.period_names()}
        if not periods and Sample() not in self.scoring.samples.values():
            periods = {"all": Sample()}
        surveys = [name for name, entry in self.models.items() if "survey" in entry.features]
        filled = {
            "benchmark": self.scoring.benchmark or self.model_names[0],
            "samples": periods | self.scoring.samples,
            "optional": self.scoring.optional + surveys,
        }
        return self.scoring.model_copy(update=filled)


class Config(Section):
    format: Literal[1] = 1
    suites: dict[str, Annotated[list[str], pydantic.Field(min_length=1)]] = pydantic.Field(
        min_length=1
    )
    studies: dict[str, Study]
    scorecard: list[str] = []  # The suites that are judged against the published claims.


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"config.yaml, {place}: {error}") from None


def load_config(entries: dict[str, Any]) -> Config:
    try:
        config = Config.model_validate(entries)
    except pydantic.ValidationError as error:
        first = error.errors()[0]
        place = ".".join(str(part) for part in first["loc"] if part not in DESIGNS) or "top level"
        problem = first["msg"].removeprefix("Value error, ")
        if first["type"] == "union_tag_invalid":
            problem = f"Unknown design {first['ctx']['tag']!r}. {suggestion(first['ctx']['tag'], DESIGNS)}"
        raise ValueError(f"config.yaml, {place}: {problem}") from None
    for name in [*config.suites, *config.studies]:
        if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) or (
            name in config.suites and name in RESERVED
        ):
            raise ValueError(
                f"config.yaml: {name!r} cannot name a folder here. Use another name, of letters, digits and _."
            )
    for suite, studies in config.suites.items():
        for name in studies:
            with _at(f"suites.{suite}"):
                require_choice("study", name, config.studies)
    for name, study in config.studies.items():
        _check_study(f"studies.{name}", study)
    return config


def _check_study(place: str, study: Study) -> None:
    protocol = study.protocol
    with _at(place):
        if study.kind not in protocol.kinds:
            raise ValueError(
                f"The design {protocol.design} is for the kind {' or '.join(protocol.kinds)}."
            )
        if not study.data and not isinstance(protocol, Paths):
            raise ValueError("The study needs `data`.")
    for name, source in study.sources.items():
        with _at(f"{place}.data.{name}"):
            _check_source(source)
    for name, entry in study.models.items():
        with _at(f"{place}.models.{name}"):
            _check_model(entry, study.kind, type(protocol))
    with _at(f"{place}.shards"):
        parts = (
            len(protocol.targets)
            if isinstance(protocol, Backtest)
            else len(study.sources) or study.shards
        )
        if study.shards > parts and not any(
            source.takes("shard") for source in study.sources.values()
        ):
            raise ValueError(f"The study has only {parts} series to share out.")
    with _at(f"{place}.scoring"):
        scoring = study.full_scoring
        fields = [model for field in scoring.fields.values() for model in field]
        for model in [scoring.benchmark, *scoring.nests_benchmark, *scoring.optional, *fields]:
            require_choice("model", model, study.model_names)
        for sample in scoring.samples.values():
            require_choice("period", sample.period, [*protocol.period_names(), None])
            if sample.outcome == "revised" and not (
                isinstance(protocol, Backtest) and protocol.real_time
            ):
                raise ValueError(
                    "Only a backtest with `real_time: true` has revised outcomes. Remove `outcome`."
                )


def _check_source(source: Source) -> None:
    options = checked_options(source.function, source.model_extra or {})
    try:
        inspect.signature(source.function).bind(*source.files, **options)
    except TypeError as error:
        raise ValueError(
            f"The reader {source.reader} is {str(error).replace('path', 'file')}."
        ) from None
    for file in source.files:
        if file not in registry() and not Path(file).is_file():
            nearby = [str(path) for path in Path(file).parent.glob("*")]
            raise ValueError(
                f"There is no file {file!r}. {suggestion(file, [*nearby, *registry()])}"
            )


def _check_model(entry: ModelEntry, kind: str, design: type) -> None:
    for explanation in entry.explain:
        require_choice("explanation", explanation, EXPLANATIONS)
        if design is not DESIGNS.get(needed := ONLY_IN.get(explanation, ""), design):
            raise ValueError(
                f"The explanation {explanation} needs the design {needed}. Remove it from `explain`."
            )
    needs = {f"a {kind} study": KINDS[kind][1]} | {
        name: EXPLANATIONS[name][1] for name in entry.explain
    }
    for purpose, method in needs.items():
        if not hasattr(entry.cls, method):
            raise ValueError(f"{entry.model} has no method {method}, which {purpose} needs.")
    for _, point in expand("", entry.grid):
        for setting in entry.options(point).get("tune") or {}:
            require_choice("setting to tune", setting, entry.accepted())
