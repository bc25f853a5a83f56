"""A study: one entry of the config, checked before any model is fitted."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pydantic

from roadtest._utils.checks import require_choice, suggestion
from roadtest._utils.imports import allow_local_imports, import_object, signature_of
from roadtest._utils.schema import Section, expand
from roadtest.datasets.download import registry
from roadtest.kinds import KINDS
from roadtest.scoring.settings import Sample, Scoring
from roadtest.studies.combinations import Combination
from roadtest.studies.designs.backtest import Backtest
from roadtest.studies.designs.base import Protocol
from roadtest.studies.designs.expanding import Expanding
from roadtest.studies.designs.paths import Paths
from roadtest.studies.designs.splits import Splits
from roadtest.studies.entries import ModelEntry
from roadtest.studies.explanations import EXPLANATIONS
from roadtest.studies.grids import GridColumns
from roadtest.studies.sources import Source

DESIGNS: dict[str, type[Protocol]] = {
    "backtest": Backtest,
    "splits": Splits,
    "expanding": Expanding,
    "paths": Paths,
}
WINDOW_READERS = {"series", "elnino"}  # Their examples are windows of one series in time.


class Study(Section):
    """One entry of the config's `studies`.

    Attributes
    ----------
    kind : str
        The kind of forecast.
    title, about : str
        Text for the report.
    labels : dict of str
        Names to print in place of the keys of models and series.
    data : dict of Source
        What to read.
    protocol : Protocol
        The design, which cuts the data into fits.
    models : dict of ModelEntry
        What to fit.
    combinations : dict of Combination
        Further point forecasts, made of the models'.
    scoring : Scoring
        How to score the forecasts.
    shards : int
        How many jobs share the series out.
    """

    kind: str
    title: str = ""
    about: str = ""
    labels: dict[str, str] = {}
    data: dict[str, Source] = {}
    protocol: pydantic.SerializeAsAny[Protocol]
    models: dict[str, ModelEntry] = pydantic.Field(min_length=1)
    combinations: dict[str, Combination] = {}
    scoring: Scoring = pydantic.Field(default_factory=Scoring)
    shards: int = pydantic.Field(1, ge=1, le=1000)

    @pydantic.field_validator("kind")
    @classmethod
    def _known_kind(cls, kind: str) -> str:
        require_choice("kind", kind, KINDS)
        return kind

    @pydantic.field_validator("protocol", mode="before")
    @classmethod
    def _of_its_design(cls, protocol: Any) -> Any:
        if not isinstance(protocol, dict):
            return protocol
        design = protocol.get("design")
        if isinstance(design, str) and "." in design:
            return import_object(design).model_validate(protocol)
        require_choice("design", design, DESIGNS)
        return DESIGNS[str(design)].model_validate(protocol)

    @pydantic.field_validator("protocol")
    @classmethod
    def _windows_in_order(cls, protocol: Protocol, info: pydantic.ValidationInfo) -> Protocol:
        readers = {source.reader for source in info.data.get("data", {}).values()}
        are_windows = bool(readers) and readers <= WINDOW_READERS
        if isinstance(protocol, Splits) and protocol.ordered is None and are_windows:
            return protocol.model_copy(update={"ordered": True})
        return protocol

    @property
    def sources(self) -> dict[str, Source]:
        """The data entries, with one for each point of a grid."""
        return {
            label: at_point
            for name, source in self.data.items()
            for label, at_point in source.expanded(name)
        }

    @property
    def files(self) -> list[str]:
        """Every file that the study reads."""
        files = [file for source in self.sources.values() for file in source.files]
        return list(dict.fromkeys(files))

    @property
    def model_names(self) -> list[str]:
        """The names in the tables: one for each point of a model's grid, and the combinations."""
        return [*self.entries_by_label, *self.combinations]

    @property
    def entries_by_label(self) -> dict[str, ModelEntry]:
        """The entry behind each fitted model's name in the tables."""
        return {
            label: entry
            for name, entry in self.models.items()
            for label, _ in expand(name, entry.grid)
        }

    def members(self, combination: Combination) -> list[str]:
        """Return the models that a `combination` is made of."""
        entries = self.entries_by_label
        return combination.of or [name for name in entries if not entries[name].is_survey]

    @property
    def grid_columns(self) -> GridColumns:
        """The entry and the grid point behind each name."""
        return GridColumns.of(
            data={name: source.grid for name, source in self.data.items()},
            models={name: entry.grid for name, entry in self.models.items()},
        )

    @property
    def full_scoring(self) -> Scoring:
        """The scoring, with the defaults that come from the rest of the study filled in."""
        periods = {name: Sample(period=name) for name in self.protocol.period_names()}
        if not periods and Sample() not in self.scoring.samples.values():
            periods = {"all": Sample()}
        surveys = [name for name, entry in self.models.items() if entry.is_survey]
        filled = {
            "benchmark": self.scoring.benchmark or self.model_names[0],
            "samples": periods | self.scoring.samples,
            "optional": self.scoring.optional + surveys,
        }
        return self.scoring.model_copy(update=filled)


@contextmanager
def reported_at(place: str) -> Iterator[None]:
    """Start the message of any mistake that is found inside the block with its `place`."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None


def parse[Checked: Section](section: type[Checked], entries: Any, place: str) -> Checked:
    """Read `entries` as a `section` of the config. A mistake is reported as below `place`."""
    allow_local_imports()
    try:
        return section.model_validate(entries)
    except pydantic.ValidationError as error:
        first = error.errors()[0]
        keys = ".".join(map(str, first["loc"]))
        separator = "." if ", " in place or place == "study" else ", "
        problem = first["msg"].removeprefix("Value error, ")
        raise ValueError(f"{place}{separator if keys else ''}{keys}: {problem}") from None


def check_study(study: Study, place: str) -> None:
    """Refuse a `study` that could not run. A mistake is reported as below `place`."""
    protocol = study.protocol
    with reported_at(place):
        if study.kind not in protocol.kinds:
            kinds = " or ".join(protocol.kinds)
            raise ValueError(f"The design {protocol.design} is for the kind {kinds}.")
        if not study.data and not isinstance(protocol, Paths):
            raise ValueError("The study needs `data`.")
        if study.data and isinstance(protocol, Paths):
            raise ValueError("The design paths draws its own data. Remove `data`.")
        if getattr(protocol, "quantile_levels", None) and study.kind != "quantile":
            raise ValueError("quantile_levels is for `kind: quantile`. Remove it.")
        has_intervals = study.kind == "interval" or (
            study.kind == "point" and isinstance(protocol, Backtest)
        )
        is_ours = type(protocol).__module__.startswith("roadtest.")
        if is_ours and "coverage" in protocol.model_fields_set and not has_intervals:
            raise ValueError("coverage is for `kind: interval`, or a point backtest. Remove it.")
        if getattr(protocol, "calibration_fraction", None) and study.kind == "quantile":
            raise ValueError("calibration_fraction is for `kind: interval`. Remove it.")
    for name, source in study.sources.items():
        with reported_at(f"{place}.data.{name}"):
            _check_source(source)
    for name, entry in study.models.items():
        with reported_at(f"{place}.models.{name}"):
            _check_model(entry, study)
    for name, entry in study.models.items():
        with reported_at(f"{place}.models.{name}"):
            _check_inputs(entry, study)
    for name, combination in study.combinations.items():
        with reported_at(f"{place}.combinations.{name}"):
            _check_combination(name, combination, study)
    with reported_at(f"{place}.shards"):
        _check_shards(study)
    with reported_at(f"{place}.scoring"):
        _check_scoring(study)


def _series_names(study: Study) -> list[str]:
    return list(study.protocol.targets if isinstance(study.protocol, Backtest) else study.sources)


def _check_source(source: Source) -> None:
    options = source.options | source.registry_files
    try:
        signature_of(source.function).bind(*source.inputs({}), **options)
    except TypeError as error:
        problem = str(error).replace("path", "file")
        raise ValueError(f"The reader {source.reader} is {problem}.") from None
    for file in source.files:
        if file not in registry() and not Path(file).is_file():
            nearby = [str(path) for path in Path(file).parent.glob("*")]
            hint = suggestion(file, [*nearby, *registry()])
            raise ValueError(f"There is no file {file!r}. {hint}")


def _check_model(entry: ModelEntry, study: Study) -> None:
    methods = {f"a {study.kind} study": KINDS[study.kind].model_method}
    if entry.takes_history:
        methods = {"a backtest": "fit"}
    for name in entry.explain:
        require_choice("explanation", name, EXPLANATIONS)
        designs = EXPLANATIONS[name].designs
        if designs and study.protocol.design not in designs:
            raise ValueError(
                f"The explanation {name} needs the design {' or '.join(designs)}. "
                "Remove it from `explain`."
            )
        methods[name] = EXPLANATIONS[name].model_method
    for purpose, method in methods.items():
        if not hasattr(entry.model if entry.is_object else entry.cls, method):
            raise ValueError(f"{entry.class_name} has no method {method}, which {purpose} needs.")
    for series in entry.params_by_series:
        require_choice("series", series, _series_names(study))
    for series_or_none in [None, *entry.params_by_series]:
        for _, point in expand("", entry.grid):
            for setting in entry.options(point, series_or_none).get("tune") or {}:
                require_choice("setting to tune", setting, entry.accepted())


def _check_inputs(entry: ModelEntry, study: Study) -> None:
    """Refuse a model that would not be shown what it works on."""
    protocol, name = study.protocol, entry.class_name
    if entry.takes_history:
        if not isinstance(protocol, Backtest) or study.kind != "point":
            raise ValueError(
                f"{name} makes point forecasts from a series' history. Use it in a backtest with "
                "`kind: point`, where `coverage` gives it intervals."
            )
        if entry.features not in ("all", "own_lags"):
            raise ValueError(f"{name} sees only the series' own history. Remove `features`.")
    if isinstance(protocol, Splits | Expanding | Paths) and entry.features != "all":
        raise ValueError("Only a backtest makes its own predictors. Remove `features`.")
    is_given = entry.class_path.startswith("roadtest.") and entry.cls.__name__ == "Given"
    if isinstance(protocol, Backtest) and is_given and not entry.is_survey:
        raise ValueError(
            "Given passes on a survey's forecast, and needs `features: survey` or `later_survey`. "
            "To forecast with the last value, use the model Naive."
        )


def _check_combination(name: str, combination: Combination, study: Study) -> None:
    if study.kind != "point":
        raise ValueError("Only point forecasts can be combined.")
    if name in study.entries_by_label:
        raise ValueError("A model has this name too. Rename one of them.")
    members = study.members(combination)
    for model in members:
        require_choice("model", model, study.entries_by_label)
    if len(set(members)) < max(len(members), 2):
        raise ValueError("A combination needs two models or more, each named once.")
    if combination.method == "inverse_mse" and not isinstance(study.protocol, Backtest):
        raise ValueError("Weights from past errors need a backtest. Use the mean or the median.")
    if combination.window and combination.method != "inverse_mse":
        raise ValueError("window is for the method inverse_mse. Remove it.")


def _check_shards(study: Study) -> None:
    if any(source.takes("shard") for source in study.sources.values()):
        return
    n_series = len(_series_names(study))
    if 0 < n_series < study.shards:
        raise ValueError(f"The study has only {n_series} series to share out.")


def _check_scoring(study: Study) -> None:
    scoring, protocol = study.full_scoring, study.protocol
    in_fields = [model for field in scoring.fields.values() for model in field]
    for model in [scoring.benchmark, *scoring.nests_benchmark, *scoring.optional, *in_fields]:
        require_choice("model", model, study.model_names)
    has_vintages = isinstance(protocol, Backtest) and protocol.real_time
    for sample in scoring.samples.values():
        require_choice("period", sample.period, [*protocol.period_names(), None])
        if sample.outcome == "revised" and not has_vintages:
            raise ValueError(
                "Only a backtest with `real_time: true` has revised outcomes. Remove `outcome`."
            )
