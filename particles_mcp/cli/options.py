"""Options that many commands share."""

import os
import shlex
from typing import Annotated

from typer import Option

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.domain.core.vocabulary import Kind
from particles_mcp.host.repository.workspace import identify, repository_around
from particles_mcp.host.state.home import absolute

StoreOption = Annotated[str, Option("--store", metavar="HANDLE", help="The store to use.")]
JsonOption = Annotated[bool, Option("--json", help="Print one JSON object.")]
SeenFrom = Annotated[
    str | None, Option("--project", metavar="DIR", help="See only what this folder's project sees.")
]
AllProjects = Annotated[bool, Option("--all-projects", help="See every project, and not only this one.")]
KeptFor = Annotated[
    str | None, Option("--project", metavar="DIR", help="Keep it for this folder's project, not for all.")
]
KindOption = Annotated[Kind | None, Option("--kind", help="The kind of belief.")]
TagsOption = Annotated[
    list[str] | None, Option("--tag", "--tags", metavar="TAG", help="A tag. May be repeated.")
]
DryRun = Annotated[bool, Option("--dry-run", help="Print what would change, and change nothing.")]
Yes = Annotated[bool, Option("--yes", "-y", help="Do not ask first.")]
Limit = Annotated[int, Option(min=1, help="How many to show.")]
AsOfOption = Annotated[str | None, Option("--as-of", metavar="DATE", help="What the store believed then.")]
SubjectOption = Annotated[str | None, Option("--subject", metavar="NAME", help="Only beliefs about this.")]


def workspace_at(directory: str | None) -> Workspace | None:
    if directory is None:
        return None
    if not os.path.isdir(absolute(directory)):
        raise InputError(f"--project names {directory}, which is not a folder.")
    return identify(absolute(directory))


def project_here() -> Workspace | None:
    """Return the project of the repository that the command runs in, if it runs in one."""
    return identify(os.getcwd()) if repository_around(os.getcwd()) else None


def project_meant(directory: str | None, everywhere: bool, flag: str = "--all-projects") -> Workspace | None:
    """Return the project that was named, or else the one that we are in. None is the whole store."""
    if everywhere and directory is not None:
        raise InputError(f"{flag} means every project, so it cannot go with --project.")
    return None if everywhere else workspace_at(directory) or project_here()


def command_line(store: str, *words: str) -> str:
    """Return a command for the user to copy, which works on the same store."""
    return shlex.join(["particles", *words, *([] if store == DEFAULT_STORE else ["--store", store])])


def tags_from(options: list[str] | None) -> tuple[str, ...]:
    return tuple(tag for option in options or () for tag in option.split(","))
