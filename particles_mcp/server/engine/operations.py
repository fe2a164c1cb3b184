"""The engine's API, `POST /v1/OPERATION`: what it offers, and running one request."""

import inspect
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from particles_mcp.domain.core.errors import AccessError, InputError
from particles_mcp.domain.core.projects import Workspace, for_a_team
from particles_mcp.server.wire import problems_in
from particles_mcp.service.beliefs import assertion, corrections, feedback
from particles_mcp.service.core.memory import Caller, Memory
from particles_mcp.service.core.remote import LOCAL_ARGUMENTS, OPERATIONS
from particles_mcp.service.forgetting import engine_purge, restore
from particles_mcp.service.recall import digest, remind
from particles_mcp.service.review import findings, listing, rulings
from particles_mcp.service.search import literal, neighbourhood, query, show, source_lines, status
from particles_mcp.service.sharing import with_team
from particles_mcp.service.sources import deposit
from particles_mcp.service.team import delivery, retirements
from particles_mcp.service.transfer import importing, scoping

API = {
    assertion: {"assert": "caller assertion"},
    corrections: {"supersede": "caller typed_id assertion reason", "retract": "caller typed_id reason"},
    feedback: {"feedback": "caller typed_id verdict note", "look": "caller belief"},
    engine_purge: {"purge": "wanted workspace dry_run"},
    restore: {"restore": "typed_id"},
    digest: {"digest": "workspace", "session_digest": "workspace reader"},
    remind: {"remind": "workspace cue told"},
    findings: {
        "lint": "workspace",
        "curate": "workspace kinds limit",
        "links": "workspace typed_id kinds limit",
    },
    listing: {"list": "workspace asked"},
    rulings: {"review": "typed_ids verdict chosen"},
    literal: {"search": "workspace text limit as_of"},
    neighbourhood: {"graph_view": "workspace asked"},
    query: {"query": "workspace asked"},
    show: {"show": "typed_id as_of workspace"},
    source_lines: {"source_read": "workspace source_id line lines uris"},
    status: {"status": "workspace"},
    with_team: {"share": "caller typed_ids assertions dry_run"},
    deposit: {"deposit": "caller material labelling"},
    delivery: {"deliver": "workspace material"},
    retirements: {"retired": "workspace"},
    importing: {"import_claims": "caller material"},
    scoping: {"widen": "typed_id revoke"},
}
"""Each module's operations, with their arguments. Released clients send these very names."""

_MAX_RESULTS = 10_000


async def run_operation(memory: Memory, name: str, body: bytes) -> Any:
    """Check a request's JSON against the operation's arguments, and run it for a member."""
    if not (operation := OPERATIONS.get(name)):
        raise InputError(
            f"There is no operation {name[:60]!r}. This engine has: {', '.join(sorted(OPERATIONS))}."
        )
    if operation.writes and memory.read_only:
        raise AccessError("This token only reads. Ask for one that writes.")
    try:
        arguments = dict(_MODELS[name].model_validate_json(body))
    except ValidationError as error:
        raise InputError(f"The arguments of {name} are wrong. {problems_in(error)}") from None
    _require_bounded(arguments)
    return await operation.run(memory, **{key: _for_a_team(value) for key, value in arguments.items()})


def arguments_model(name: str, published: str) -> type[BaseModel]:
    """Build the model of an operation's arguments. Fail if its function has strayed from the API."""
    fields: dict[str, Any] = {
        key: (parameter.annotation, ... if parameter.default is parameter.empty else parameter.default)
        for key, parameter in inspect.signature(OPERATIONS[name].run).parameters.items()
        if key not in LOCAL_ARGUMENTS
    }
    if fields.keys() != set(published.split()):
        raise TypeError(f"/v1/{name} takes {published}, but its function has: {' '.join(fields)}")
    return create_model(name, __config__=ConfigDict(allow_inf_nan=False), **fields)


def _require_bounded(arguments: dict[str, Any]) -> None:
    """Refuse a request so large that it would occupy the engine for everyone."""
    asked = arguments["asked"]._asdict() if "asked" in arguments else arguments
    for name in asked.keys() & {"limit", "top_k", "lines", "offset"}:
        if not 0 <= asked[name] <= _MAX_RESULTS * (1_000 if name == "offset" else 1):
            raise InputError(
                f"{name} is out of range. An engine gives up to {_MAX_RESULTS:,} results at a time."
            )


def _for_a_team(value: object) -> object:
    if isinstance(value, Caller):
        return value._replace(workspace=value.workspace and _project(value.workspace))
    return _project(value) if isinstance(value, Workspace) else value


def _project(workspace: Workspace) -> Workspace:
    if not (workspace.remote or workspace.path):
        raise InputError("A workspace needs a remote or a path. For all projects, send null.")
    return for_a_team(workspace)


_MODELS = {
    name: arguments_model(name, published) for offered in API.values() for name, published in offered.items()
}
