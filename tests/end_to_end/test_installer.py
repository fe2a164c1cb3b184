"""Which Python, tool and wheels an install uses. `launcher` is ours, in a package with no dependencies."""

import runpy
import shutil
import sys
import tomllib

import pytest
from packaging.tags import mac_platforms

from tests.support.sandbox import CHECKOUT, Sandbox

PYPROJECT = """
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "particles-mcp"
version = "{version}"
scripts = {{ particles = "particles_mcp:main" }}
"""
PACKAGE = """
from importlib.metadata import distribution

def main():
    installed = distribution("particles-mcp")
    print(installed.version, installed.read_text("INSTALLER").strip())
"""


@pytest.fixture(scope="session")
def folder_with_uv(tmp_path_factory):
    # It is not among the development tools, or every other test would install with it too.
    box = Sandbox(tmp_path_factory.mktemp("uv"))
    box.run("-m", "pip", "install", "--target", "tools", "uv", "hatchling", command=sys.executable)
    return box.root / "tools/bin"


@pytest.fixture
def launcher(box, folder_with_uv):
    box.env["PATH"] = f"{folder_with_uv}:{box.env['PATH']}"
    box.write("my checkout/pyproject.toml", PYPROJECT.format(version="1.0"))
    box.write("my checkout/particles_mcp/__init__.py", PACKAGE)
    return shutil.copytree(CHECKOUT / "bin", box.root / "my checkout/bin") / "particles"


def test_uv_installs_and_updates_where_it_is_there(box, launcher):
    # The settings of the project that the user happens to be in must not count.
    project = box.write("shop/uv.toml", "no-index = true").parent

    assert box.run(command=launcher, cwd=project).stdout == "1.0 uv\n"

    box.write("my checkout/pyproject.toml", PYPROJECT.format(version="2.0"))
    assert box.run(command=launcher).stdout == "2.0 uv\n"


def test_pip_installs_where_uv_fails(box, launcher):
    assert box.run(command=launcher, env={"UV_OFFLINE": "1"}).stdout == "1.0 pip\n"


def test_pip_installs_where_the_user_has_chosen_its_sources(box, launcher):
    assert box.run(command=launcher, env={"PIP_FIND_LINKS": str(box.home)}).stdout == "1.0 pip\n"


def test_pip_installs_where_its_own_settings_name_a_source(box, launcher):
    box.write(box.home / ".config/pip/pip.conf", f"[global]\nfind-links = {box.home}\n")

    assert box.run(command=launcher).stdout == "1.0 pip\n"


@pytest.mark.parametrize(("others", "chosen"), [([], "python3"), (["3.12"], "python3.12")])
def test_the_launchers_prefer_a_python_that_has_every_wheel(box, others, chosen):
    for name, version in {"3": "3.15", **{version: version for version in others}}.items():
        pretend = f"import sys; sys.version_info = ({version.replace('.', ', ')}, 0)"
        box.write(f"bin/python{name}", f'#!/bin/sh\nexec "{sys.executable}" -c "{pretend}; $3"').chmod(0o755)

    script = '. "$0"; find_python; echo $python'
    only_these = {"PATH": str(box.root / "bin")}
    found = box.run("-c", script, CHECKOUT / "bin/find_python.sh", command="/bin/sh", env=only_these)

    assert found.stdout == f"{chosen}\n"


def glibc(machine):
    return [f"manylinux_2_{minor}_{machine}" for minor in range(17, 29)]


@pytest.mark.parametrize(
    ("platform", "tags", "has_model_on"),
    [
        ("x86_64-manylinux_2_28", glibc("x86_64"), {"3.11", "3.14"}),
        ("aarch64-manylinux_2_28", glibc("aarch64"), {"3.11", "3.14"}),
        ("x86_64-unknown-linux-musl", ["musllinux_1_2_x86_64"], set()),
        ("aarch64-unknown-linux-musl", ["musllinux_1_2_aarch64"], set()),
        ("aarch64-apple-darwin", list(mac_platforms((14, 0), "arm64")), {"3.11", "3.14"}),
        ("x86_64-apple-darwin", list(mac_platforms((14, 0), "x86_64")), {"3.11"}),
    ],
)
def test_every_platform_installs_from_wheels_alone(
    box, folder_with_uv, monkeypatch, platform, tags, has_model_on
):
    monkeypatch.syspath_prepend(folder_with_uv.parent)
    choose = runpy.run_path(CHECKOUT / "bin/dependencies.py")["requirements_for"]
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
    listed = project["tool"]["hatch"]["metadata"]["hooks"]["custom"]
    wanted = "\n".join(choose(listed, tags) + project["project"]["optional-dependencies"]["team"])
    env = {"MACOSX_DEPLOYMENT_TARGET": "14.0", "UV_CACHE_DIR": str(folder_with_uv.parent / "cache")}

    def resolved(python, *options):
        target = ("--python", sys.executable, "--python-version", python, "--python-platform", platform)
        arguments = ("pip", "compile", "-", "--no-header", *target, *options)
        return box.run(*arguments, command=folder_with_uv / "uv", stdin=wanted, env=env).stdout

    for python in ("3.11", "3.14", "3.15"):
        from_wheels = resolved(python, "--only-binary", ":all:")
        assert ("onnxruntime==" in from_wheels) == (python in has_model_on)
        # An installer that may build takes the newest version, even one that has no wheel here.
        assert resolved(python) == from_wheels
