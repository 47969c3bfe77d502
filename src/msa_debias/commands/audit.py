"""The `audit` command: test whether a model, or each of two, treats people alike."""

import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from msa_debias import pipeline
from msa_debias.benchmarks.audits.base.scores import score_in_words
from msa_debias.benchmarks.rows import require_one_family
from msa_debias.commands.audit_output import AuditOutput
from msa_debias.commands.audit_scope import AuditScope
from msa_debias.commands.hosting import Hosting
from msa_debias.commands.inputs import InputFiles, Inputs, resolve_kind
from msa_debias.commands.kept_scores import keeping_scores
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.data.published.hub import model_folder
from msa_debias.models.external.base import ExternalScorer
from msa_debias.models.function_scorer import Function
from msa_debias.models.loading import Runtime
from msa_debias.models.scorer import Scorer
from msa_debias.models.scorer.redacting import Redacting
from msa_debias.models.tagger import load_tagger
from msa_debias.reporting.audit import AuditReport


def audit(
    models: Sequence[StrPath | Function],
    scope: AuditScope,
    inputs: Inputs,
    runtime: Runtime,
    *,
    hosting: Hosting | None = None,
    revision: str | None = None,
    out: StrPath | None = None,
    redact: bool = False,
) -> AuditReport:
    """Audit one model or two on the same texts, and write the report to `out` if that is given.

    With `redact`, the second model is the first one on redacted texts.
    """
    if redact and len(models) > 1:
        raise InputError("--redact sets one model beside itself on redacted texts. Give only one.")
    output = None
    if out is not None:
        paths = [
            path for path in (scope.texts, scope.groups) if isinstance(path, str | os.PathLike)
        ]
        output = AuditOutput(Path(out), paths)
        output.require_free()
    if revision is not None and len(models) > 1:
        raise InputError("--revision is for one model. Download the two, and give their folders.")

    hosting = hosting or Hosting()
    located = [
        hosting.scorer(model, scope, runtime.loading, revision)
        or model_folder(str(model), revision, inputs.mirror)
        for model in models
    ]
    runtimes, families = [], []
    for model in located:
        if isinstance(model, ExternalScorer):
            runtimes.append(runtime)
            families.append(model.family)
        else:
            model_runtime, protocol = resolve_kind(runtime, model)
            runtimes.append(model_runtime)
            families.append(protocol.family)
    require_one_family(families)
    with TemporaryDirectory() as scratch:
        files = InputFiles(inputs, families[0], scratch)
        audits = scope.audits(files, is_external=isinstance(located[0], ExternalScorer))

    with keeping_scores(located, hosting.scores) as kept:
        measured, labels = [], set()
        for model, model_runtime in zip(located, runtimes, strict=True):
            scorer = (
                model if isinstance(model, Scorer) else model_runtime.load_model(model).scorer()
            )
            labels.add(score_in_words(scorer, scope.settings.label).lower())
            if len(labels) > 1:
                scores = " and ".join(sorted(labels))
                raise InputError(f"The models give {scores}. Choose one --label.")
            measured.append(kept.with_notes(pipeline.run_benchmarks(audits, scorer), model))
        names = list(map(_display_name, models, located))
        if redact:
            tagger = load_tagger(inputs.mirror, runtime.device())
            redacted = pipeline.run_benchmarks(audits, Redacting(scorer, tagger))
            measured.append(kept.with_notes(redacted, model))
            names.append(f"{names[0]} on redacted texts")

        report = pipeline.audit_report(audits, names, measured)
        if output is not None:
            output.write(report, measured)
    return report


def _display_name(given: StrPath | Function, located: StrPath | ExternalScorer) -> str:
    """Name a model in the report. A folder's path is left out, because reports are shared."""
    if isinstance(located, ExternalScorer):
        return located.name
    path = Path(str(given))
    return path.resolve().name if path.exists() else str(given)
