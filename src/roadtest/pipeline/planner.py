"""Turn a config into jobs.

A job's instructions hold its own slice of the config, the checksums of the files that it reads,
and a fingerprint of the code that it runs. Whatever is not there cannot make it run again.
"""

import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from roadtest._utils.files import BUNDLE, PACKAGE, checksum, slug
from roadtest._utils.imports import import_path
from roadtest.datasets.download import registry
from roadtest.kinds import KINDS
from roadtest.pipeline.fingerprint import Fingerprints
from roadtest.pipeline.plan import DONE, RAW, WORK, Job, Plan, signature, write_instructions
from roadtest.reporting.claims.claim import judge_paths
from roadtest.studies.config import PAPER_FILE, Suite, load_config
from roadtest.studies.explanations import EXPLANATIONS
from roadtest.studies.study import Study

JOBS = "roadtest.pipeline.jobs"
# A kind's object refers to every stage, but a later stage cannot change an earlier one's results.
LATER_STAGES = {"score": ("roadtest.reporting",), "tables": ("roadtest.reporting.figures",)}


def make_plan(entries: dict[str, Any]) -> Plan:
    """Check the `entries` of a config file, and plan every job that they can ask for."""
    planner = _Planner()
    planner.watch(*PACKAGE.rglob("*.py"), PACKAGE / "__init__.pyi")
    planner.watch(BUNDLE / "data" / "sources.yaml")
    # Installing or removing a library changes the folder that it is in.
    planner.watch(*(Path(folder) for folder in sys.path if folder.endswith("-packages")))

    config = load_config(entries)
    planner.watch(*(folder / PAPER_FILE for folder in config.papers))
    for name, study in config.studies.items():
        for shard in range(study.shards):
            planner.add_shard(name, study, shard)
    for name, suite in config.suites.items():
        planner.add_suite(name, suite, {study: config.studies[study] for study in suite.studies})
    for file in registry():
        planner.add_download(file)
    planner.watch(*planner.code.files)
    return Plan(
        suites={name: suite.studies for name, suite in config.suites.items()},
        downloads={name: _downloads(study) for name, study in config.studies.items()},
        jobs=planner.jobs,
        watched=planner.watched,
    )


class _Planner:
    def __init__(self) -> None:
        self.code = Fingerprints()
        self.jobs: dict[str, Job] = {}
        self.watched: dict[str, list[int]] = {}
        self._checksums: dict[Path, str] = {}

    def watch(self, *paths: Path) -> None:
        for path in paths:
            self.watched.setdefault(str(path), signature(path))

    def add_download(self, file: str) -> None:
        # No fingerprint: whatever code fetched the file, its checksum says that it is the same.
        instructions = {"content": {"name": file}, "imports": [f"{JOBS}.download"]}
        self.jobs[f"download/{file}"] = Job(
            output=f"{RAW}/{file}", inputs=[], instructions=write_instructions(instructions)
        )

    def add_shard(self, name: str, study: Study, shard: int) -> None:
        folder = f"{WORK}/{name}/{shard}"
        kind, design = _kind_path(study), import_path(type(study.protocol))
        cutting = {
            "design": design,
            "protocol": study.protocol.model_dump(mode="json"),
            "shard": [shard, study.shards],
        }
        readers = sorted({source.reader_path for source in study.sources.values()})
        prepared = self._add(
            ["prepare", name, str(shard)],
            output=f"{folder}/prepared/{DONE}",
            study=name,
            reaches=[design, *readers],
            content=cutting
            | {
                "data": {
                    key: entry.model_dump(mode="json") for key, entry in study.sources.items()
                },
                "paths": {file: _raw_path(file) for file in study.files},
                "checksums": {file: self._data_checksum(file) for file in study.files},
            },
        )

        forecasts = []
        for model, entry in study.models.items():
            fitting = [*entry.class_paths, f"{kind}:forecast", "roadtest.studies.fitting.fit_fold"]
            fitting += [import_path(EXPLANATIONS[table].make) for table in entry.explain]
            content = {
                "kind": kind,
                "name": model,
                "entry": entry.model_dump(mode="json"),
                "grid_columns": asdict(study.grid_columns),
                "prepared": f"{folder}/prepared",
                "fit_code": self.code.of(*fitting),
            }
            forecasts.append(
                self._add(
                    ["forecast", name, str(shard), slug(model)],
                    output=f"{folder}/forecasts/{slug(model)}/{DONE}",
                    inputs=[prepared],
                    study=name,
                    reaches=[design, *fitting],
                    content=cutting | content,
                )
            )

        self._add(
            ["score", name, str(shard)],
            output=f"{folder}/scores/{DONE}",
            inputs=forecasts,
            study=name,
            reaches=[f"{kind}:score"],
            content={
                "kind": kind,
                "study": study.model_dump(mode="json", exclude={"title", "about", "labels"}),
                "forecasts": _folders(forecasts),
                "prepared": f"{folder}/prepared",
            },
        )

    def add_suite(self, name: str, suite: Suite, studies: dict[str, Study]) -> None:
        tables = [self._add_exhibits("tables", name, *study) for study in studies.items()]
        figures = [self._add_exhibits("figures", name, *study) for study in studies.items()]
        judges = [path for folder in suite.papers for path in judge_paths(folder)]
        papers = {
            "papers": [str(folder) for folder in suite.papers],
            "claims": [
                self._checksum(path)
                for folder in suite.papers
                for path in sorted(folder.glob("*.yaml"))
            ],
        }
        scorecards = []
        if suite.papers:
            scorecards.append(
                self._add(
                    ["scorecard", name],
                    output=f"results/{name}/scorecard.csv",
                    inputs=tables,
                    reaches=judges,
                    content=papers | {"studies": list(studies)},
                )
            )

        as_written = {
            key: study.model_dump(mode="json", exclude_unset=True) for key, study in studies.items()
        }
        templates = [self._checksum(path) for path in sorted(PACKAGE.rglob("*.j2"))]
        report = self._add(
            ["report", name],
            output=f"results/{name}/report.html",
            inputs=[*tables, *figures, *scorecards],
            reaches=judges,
            content=papers | {"suite": name, "studies": as_written, "templates": templates},
        )
        for rule in ["verify", "reference"]:
            content = {"suite": name, "studies": as_written}
            self._add([rule, name], output="", inputs=[report], content=content)

    def _add_exhibits(self, rule: str, suite: str, name: str, study: Study) -> str:
        scores = [self.jobs[f"score/{name}/{shard}"].output for shard in range(study.shards)]
        return self._add(
            [rule, suite, name],
            output=f"results/{suite}/{rule}/{name}/{DONE}",
            inputs=scores,
            study=name,
            reaches=[f"{_kind_path(study)}:{rule}"],
            content={
                "kind": _kind_path(study),
                "study": study.model_dump(mode="json", exclude={"title", "about"}),
                "scores": _folders(scores),
            },
        )

    def _add(
        self,
        key: list[str],
        *,
        output: str,
        content: dict[str, Any],
        inputs: Sequence[str] = (),
        reaches: Sequence[str] = (),
        study: str | None = None,
    ) -> str:
        """`reaches` lists the code that the job finds by name, and so does not itself refer to."""
        module = f"{JOBS}.{key[0]}"
        instructions = {
            "content": content,
            "code": self.code.of(f"{module}.run", *reaches, without=LATER_STAGES.get(key[0], ())),
            "imports": [module, *_our_modules(reaches)],
        }
        self.jobs["/".join(key)] = Job(
            output=output,
            inputs=list(inputs),
            instructions=write_instructions(instructions),
            study=study,
        )
        return output

    def _data_checksum(self, file: str) -> str:
        if file in registry():
            return registry()[file].checksum
        return f"sha256:{self._checksum(Path(file))}"

    def _checksum(self, path: Path) -> str:
        if path not in self._checksums:
            self.watch(path)
            self._checksums[path] = checksum(path)
        return self._checksums[path]


def _kind_path(study: Study) -> str:
    return import_path(type(KINDS[study.kind]))


def _downloads(study: Study) -> list[str]:
    return [file for file in study.files if file in registry()]


def _raw_path(file: str) -> str:
    return f"{RAW}/{file}" if file in registry() else file


def _folders(outputs: list[str]) -> list[str]:
    return [output.removesuffix(f"/{DONE}") for output in outputs]


def _our_modules(paths: Sequence[str]) -> list[str]:
    return [path.rpartition(".")[0] for path in paths if path.startswith("roadtest.")]
