"""The build's hook that chooses dependencies for the machine that it runs on.

A requirement's markers cannot tell musl from glibc, nor one macOS from another. A wheel's tags can.
"""

from collections.abc import Iterable
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.tags import platform_tags


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        metadata["dependencies"] = requirements_for(self.config, platform_tags())


def requirements_for(listed: dict[str, Any], platforms: Iterable[str]) -> list[str]:
    """Return what to install on a machine that can run wheels with any of these platform tags."""
    supported = set(platforms)
    optional = [wanted for wanted, tags in listed["on-platforms"].items() if supported.intersection(tags)]
    return [*listed["dependencies"], *optional]
