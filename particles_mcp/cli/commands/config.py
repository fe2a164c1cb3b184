"""`particles config show`, `validate` and `consent`."""

import os
import sys
from typing import Annotated, Literal, TypedDict

from typer import Argument

from particles_mcp.cli.render import say
from particles_mcp.cli.running import Output, command, output, warn
from particles_mcp.domain.core.settings import as_mapping
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.state.home import find_home
from particles_mcp.service.core.config import configured, load_settings
from particles_mcp.service.core.consent import answer_given, keep_answer, require_the_user


class _Validation(TypedDict):
    valid: bool
    path: str
    exists: bool
    warnings: list[str]


@command
async def show() -> Output:
    """Print every key with the value in force."""
    reply = as_mapping(configured()[1])
    return output(reply, _yaml)


@command
async def validate() -> Output:
    """Check config.yaml. A wrong value is an error, and an unknown key a warning."""
    home = find_home()
    reply: _Validation = {
        "valid": True,
        "path": home.config,
        "exists": os.path.exists(home.config),
        "warnings": load_settings(home)[1],
    }
    return output(reply, _validated)


@command
async def consent(
    answer: Annotated[Literal["yes", "no"] | None, Argument(help="With none, print the last answer.")] = None,
) -> Output:
    """Say whether the ANTHROPIC_API_KEY in your environment may be used."""
    if answer == "yes":
        require_the_user()
    if answer:
        keep_answer(find_home(), answer == "yes")
    return output({"consent": answer_given(find_home())}, _consented)


def _consented(reply: dict[str, bool | None]) -> None:
    unless = "is not used, unless config.yaml names a provider or you pass --yes"
    say(f"ANTHROPIC_API_KEY {'may be used' if reply['consent'] else unless}.")


def _yaml(reply: Json) -> None:
    from ruamel.yaml import YAML

    print(f"# {find_home().config}")
    YAML().dump(reply, sys.stdout)


def _validated(reply: _Validation) -> None:
    for warning in reply["warnings"]:
        warn(warning)
    say(
        f"{reply['path']} is valid."
        if reply["exists"]
        else f"There is no {reply['path']}, so the defaults apply."
    )
