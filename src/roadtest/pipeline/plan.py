"""What the workflow asks of the config: each job's inputs, and its instructions.

A job's instructions are its own slice of the config and a hash of the code that it runs. They go in
a file named by their hash, so Snakemake reruns the job just when they change, and none of a user's
text reaches a command.
"""

import hashlib
import json
import sys
from pathlib import Path
from typing import Any

from roadtest._utils.files import BUNDLE, PACKAGE, slug, write_text
from roadtest.datasets.download import registry
from roadtest.pipeline.fingerprint import fingerprint
from roadtest.studies.config import Config, Study, load_config
from roadtest.studies.sources import readers

RAW = "data/raw"
WORK = "results/studies"


class Plan:
    def __init__(self, config: dict[str, Any], *, checked_before: bool = False) -> None:
        """A cluster reads the Snakefile again for each job, and need not import every model to check it again."""
        sys.path.append(str(Path.cwd()))  # A user's own models are found as `python -m` finds them.
        try:
            self.config = Config(**config) if checked_before else load_config(config)
        except ValueError as error:
            raise SystemExit(f"Error: {error}") from None
        self.suites, self.studies = self.config.suites, self.config.studies

    def set_aside_corrupt_downloads(self) -> None:
        """Snakemake trusts a file whose date has not changed. A checksum does not."""
        for name, source in registry().items():
            if (path := Path(RAW, name)).is_file() and not source.matches(path):
                print(
                    f"{path} has the wrong checksum. It is now {path.name}.corrupt, and will be fetched again."
                )
                path.replace(f"{path}.corrupt")

    def downloads(self, *studies: str) -> list[str]:
        files = dict.fromkeys(file for study in studies for file in self.studies[study].files)
        return [f"{RAW}/{file}" for file in files if file in registry()]

    def own_files(self, study: str) -> list[str]:
        return [file for file in self.studies[study].files if file not in registry()]

    def forecasts(self, study: str, shard: str) -> list[str]:
        return [
            f"{WORK}/{study}/{shard}/forecasts/{slug(name)}" for name in self.studies[study].models
        ]

    def scores(self, study: str) -> list[str]:
        return [f"{WORK}/{study}/{shard}/scores" for shard in range(self.studies[study].shards)]

    def folders(self, suite: str, kind: str) -> list[str]:
        return [f"results/{suite}/{kind}/{study}" for study in self.suites[suite]]

    def scorecards(self, suite: str) -> list[str]:
        return [f"results/{suite}/scorecard.csv"] if suite in self.config.scorecard else []

    def download(self, job: Any) -> str:
        return _instructions(name=job.file, checksum=registry()[job.file].checksum)

    def prepare(self, job: Any) -> str:
        study = self.studies[job.study]
        modules = sorted({readers()[source.reader] for source in study.sources.values()})
        return _instructions(
            **_protocol(study, job.shard),
            data={name: source.model_dump(mode="json") for name, source in study.sources.items()},
            paths={file: f"{RAW}/{file}" if file in registry() else file for file in study.files},
            checksums=[registry()[file].checksum for file in study.files if file in registry()],
            code=fingerprint(type(study.protocol).__module__, *modules),
        )

    def forecast(self, job: Any) -> str:
        study = self.studies[job.study]
        name, entry = next(item for item in study.models.items() if slug(item[0]) == job.model)
        return _instructions(
            **_protocol(study, job.shard),
            kind=study.kind,
            name=name,
            entry=entry.model_dump(mode="json"),
            prepared=f"{WORK}/{job.study}/{job.shard}/prepared",
            code=fingerprint(
                "roadtest.studies.fitting", type(study.protocol).__module__, entry.module
            ),
        )

    def score(self, job: Any) -> str:
        study = self.studies[job.study]
        return _instructions(
            kind=study.kind,
            scoring=study.full_scoring.model_dump(mode="json"),
            in_time_order=study.protocol.in_time_order(),
            forecasts=self.forecasts(job.study, job.shard),
            prepared=f"{WORK}/{job.study}/{job.shard}/prepared",
            code=fingerprint("roadtest.scoring.score"),
        )

    def tables(self, job: Any) -> str:
        return self._presentation(job.study, "roadtest.reporting.tables.catalogue")

    def figures(self, job: Any) -> str:
        return self._presentation(job.study, "roadtest.reporting.figures.catalogue")

    def _presentation(self, study: str, module: str) -> str:
        described = self.studies[study].model_dump(mode="json", exclude={"title", "about"})
        return _instructions(study=described, scores=self.scores(study), code=fingerprint(module))

    def scorecard(self, job: Any) -> str:
        claims = (BUNDLE / "data" / "published.csv").read_text(encoding="utf-8")
        return _instructions(
            suite=job.suite, claims=claims, code=fingerprint("roadtest.reporting.claims.card")
        )

    def report(self, job: Any) -> str:
        studies = {
            name: self.studies[name].model_dump(mode="json", exclude_unset=True)
            for name in self.suites[job.suite]
        }
        template = (PACKAGE / "reporting" / "report.html.j2").read_text(encoding="utf-8")
        return _instructions(
            suite=job.suite,
            studies=studies,
            scorecard=bool(self.scorecards(job.suite)),
            template=template,
            code=fingerprint("roadtest.pipeline.suite_report"),
        )

    def reference(self, suite: str) -> str:
        """Whether each study's results pass through training that another CPU's rounding can steer."""
        studies = self.suites[suite]
        return _instructions(
            suite=suite,
            trained={name: self.studies[name].kind != "distribution" for name in studies},
        )


def _protocol(study: Study, shard: str) -> dict[str, Any]:
    return {"protocol": study.protocol.model_dump(mode="json"), "shard": [int(shard), study.shards]}


def _instructions(**content: Any) -> str:
    text = json.dumps(content)
    path = Path(
        ".snakemake", "instructions", f"{hashlib.sha256(text.encode()).hexdigest()[:20]}.json"
    )
    if not path.is_file():
        write_text(path, text)
    return str(path)
