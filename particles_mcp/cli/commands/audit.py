"""`particles audit`: what is wrong in the memory that a user already has."""

import json
import os
import shlex
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from particles_mcp.cli.audit_report import page_of, print_report, report_of
from particles_mcp.cli.cost import (
    EstimateOption,
    LocalOption,
    YesOption,
    agreed,
    configured_with_consent,
    estimate_lines,
    usage_line,
)
from particles_mcp.cli.options import JsonOption, StoreOption, workspace_at
from particles_mcp.cli.render import say
from particles_mcp.cli.running import Output, command, opened, output, progress_bars, warn
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.replies import with_note
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.host.clients.confinement import require_confined
from particles_mcp.host.files.basics import is_within
from particles_mcp.host.state.home import absolute
from particles_mcp.service.audit.audit import AuditPlan, conclude, plan_audit, read_in
from particles_mcp.service.audit.census import AuditReply
from particles_mcp.service.audit.with_model import conclude_with_model, estimate_audit
from particles_mcp.service.core.consent import key_note, using_key
from particles_mcp.service.core.model_run import is_configured, require_model
from particles_mcp.service.enrichment.passes import DECLINED


class ReportFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


@command
async def audit(
    directory: Annotated[
        str | None, Argument(metavar="[DIR]", help="A memory directory. With none, the store is audited.")
    ] = None,
    report_path: Annotated[
        str | None,
        Option(
            "--output",
            metavar="FILE",
            help="Also write the report to this file: as a page, if it ends in .html.",
        ),
    ] = None,
    format: Annotated[
        ReportFormat, Option(case_sensitive=False, help="The form of the report.")
    ] = ReportFormat.TEXT,
    transcripts: Annotated[
        str | None, Option(metavar="DIR", help="Also read the newest session transcripts in this folder.")
    ] = None,
    max_entries: Annotated[int | None, Option(min=0, help="How many transcripts, at most.")] = None,
    judge: Annotated[bool, Option("--judge", help="Have a model judge the likely duplicates.")] = False,
    estimate: EstimateOption = False,
    yes: YesOption = False,
    local: LocalOption = False,
    project: Annotated[
        str | None, Option("--project", metavar="DIR", help="The project whose memory it is.")
    ] = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> Output:
    """Read a memory directory in, and report what is wrong in it."""
    as_json = as_json or format is ReportFormat.JSON
    config = home, settings = configured_with_consent(yes=yes, local=local or estimate)
    plan = plan_audit(home, settings, store, directory, workspace_at(project), transcripts, max_entries)
    if transcripts is not None and not plan.transcripts and max_entries != 0:
        warn(f"{transcripts} holds no session transcript. Claude Code keeps them in ~/.claude/projects.")
    file = None if report_path is None else _place_for_report(report_path, plan)
    if local and (judge or estimate):
        raise InputError("--local calls no model, so it cannot go with --judge or --estimate.")
    if judge:
        require_model(settings, "--judge")
    with_model = not local and is_configured(settings)
    create = bool(plan.folders or plan.transcripts)
    async with opened(store, create=create, download=not estimate, config=config) as memory:
        if estimate:
            # What it would cost is what the user wants to know before consenting.
            memory = memory._replace(settings=using_key(settings))
            estimated = await estimate_audit(memory, plan, judging=judge)
            return output(estimated, lambda reply: say(*estimate_lines(reply)))
        if with_model and not agreed(await estimate_audit(memory, plan, judging=judge), yes=yes):
            raise InputError(f"Nothing was read. {DECLINED}")
        with progress_bars() as progress:
            intake = await read_in(memory, plan, progress)
            if with_model:
                reply = await conclude_with_model(memory, plan, intake, progress, judging=judge)
            else:
                reply = await conclude(memory, plan, intake)
    reply = reply if local else with_note(reply, key_note(settings))
    if "semantic_skip_reason" in reply:
        reply["finish_with"] = shlex.join(["particles", *sys.argv[1:]])
    if with_model and as_json:
        warn(usage_line(reply["llm_usage"]))
    if file:
        text = _as_saved(reply, file, as_json=as_json)
        file.write_text(f"{text}\n", encoding="utf-8", errors="backslashreplace")
    return output(reply, print_report, lambda reply: not reply["complete"])


def _as_saved(reply: AuditReply, file: Path, *, as_json: bool) -> str:
    if file.suffix.lower() in (".html", ".htm"):
        return page_of(reply)
    return json.dumps(reply, indent=2) if as_json else report_of(reply)


def _place_for_report(path: str, plan: AuditPlan) -> Path:
    """Check where `--output` leads, before the work, which may be long."""
    file = Path(absolute(path))
    if file.is_symlink():
        require_confined(str(file))
    if file.is_dir() or not file.parent.is_dir():
        raise InputError(f"--output names {path}, which is not a file in a folder that exists.")
    if any(is_within(os.path.realpath(file), os.path.realpath(folder)) for folder in plan.folders or ()):
        raise InputError(f"--output names {path}, which would be read as memory. Choose another folder.")
    return file
