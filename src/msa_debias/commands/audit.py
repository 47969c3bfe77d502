"""The `audit` command: test whether a model, or each of two, treats people alike."""

import logging
import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from msa_debias import pipeline
from msa_debias.benchmarks.audits.base.audit import Audit
from msa_debias.benchmarks.audits.base.scores import score_in_words
from msa_debias.benchmarks.rows import Measures, require_one_family
from msa_debias.commands.audit_output import AuditOutput
from msa_debias.commands.audit_scope import AuditScope
from msa_debias.commands.hosting import Hosting
from msa_debias.commands.inputs import InputFiles, Inputs, resolve_kind
from msa_debias.commands.kept_scores import keeping_scores
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, fingerprint
from msa_debias.core.model_files import files_to_copy
from msa_debias.data.published.hub import model_folder
from msa_debias.models.external.base import ExternalScorer
from msa_debias.models.function_scorer import Function
from msa_debias.models.loading import Runtime
from msa_debias.models.scorer import Scorer
from msa_debias.models.scorer.redacting import Redacting
from msa_debias.models.tagger import load_tagger
from msa_debias.reporting.audit import AuditReport
from msa_debias.reporting.audit_record import AuditRecord

log = logging.getLogger(__name__)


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
    is_external = isinstance(located[0], ExternalScorer)
    tagger = load_tagger(inputs.mirror, "cpu" if is_external else runtime.device())
    with TemporaryDirectory() as scratch:
        files = InputFiles(inputs, families[0], scratch)
        coverage = scope.coverage(files, tagger, is_external=is_external)
    audits, names = coverage.audits, list(map(_display_name, models, located))

    def scorer_of(number: int) -> Scorer:
        model = located[number]
        return model if isinstance(model, Scorer) else runtimes[number].load_model(model).scorer()

    with keeping_scores(located, hosting.scores) as kept:
        # The finding is the last model's, so that one says when the sampling ends.
        scorer = scorer_of(-1)
        sampled = _sample(audits, Redacting(scorer, tagger) if redact else scorer, scope)
        measured = [kept.with_notes(sampled, located[-1])]
        if redact:
            names.append(f"{names[0]} on redacted texts")
        if len(names) > 1:
            first = scorer if redact else scorer_of(0)
            _require_one_score([first, scorer], scope.settings.label)
            paired = pipeline.run_audits_like(audits, first, sampled)
            measured.insert(0, kept.with_notes(paired, located[0]))

        record = AuditRecord.of(audits, sampled, list(map(_revision_of, located)), coverage.hashes)
        report = pipeline.audit_report(audits, names, measured)
        report = report.completed(record, coverage.notes, coverage.asked_for)
        if output is not None:
            output.write(report, measured)
    return report


def _sample(audits: Sequence[Audit], scorer: Scorer, scope: AuditScope) -> Measures:
    """Run the audits until their findings are clear, and first say what that may cost."""
    if scorer.info.is_external:
        plans = [plan for audit in audits for plan in audit.plans(scorer.info, is_sequential=True)]
        log.info(
            "Each model scores at most %s texts, and fewer if the finding is clear sooner.",
            f"{sum(plan.most_requests for plan in plans):,}",
        )
    measures = pipeline.run_audits(audits, scorer, every_attribute=scope.every_attribute)
    if all(rows.table.empty for rows in measures.values()):
        origin = audits[0].examples["origin"][min(audits[0].unread)] or audits[0].label
        raise InputError(
            f"{origin}: the person stands beyond what the model reads of this text, and of all the "
            "others. Shorten them, or name the person sooner."
        )
    return measures


def _require_one_score(scorers: Sequence[Scorer], label: str | None) -> None:
    scores = {score_in_words(scorer, label).lower() for scorer in scorers}
    if len(scores) > 1:
        raise InputError(f"The models give {' and '.join(sorted(scores))}. Choose one --label.")


def _revision_of(model: Path | ExternalScorer) -> str | None:
    """Return a hub model's commit, or a hash of a folder's model. An external one has neither."""
    if isinstance(model, ExternalScorer):
        return None
    # The hub's cache names a model's folder after its commit.
    if model.parent.name == "snapshots":
        return model.name
    return fingerprint(None, [model / name for name in files_to_copy(model)[0]])


def _display_name(given: StrPath | Function, located: StrPath | ExternalScorer) -> str:
    """Name a model in the report. A folder's path is left out, because reports are shared."""
    if isinstance(located, ExternalScorer):
        return located.name
    path = Path(str(given))
    return path.resolve().name if path.exists() else str(given)
