import shutil
from importlib.util import find_spec

import pytest

from tests.support.sandbox import CHECKOUT, Sandbox


@pytest.fixture(scope="session")
def working_copy(tmp_path_factory):
    """A repository of the files as they are now, committed or not."""
    box = Sandbox(tmp_path_factory.mktemp("working_copy"))
    folder = box.root / "particles"
    listed = box.git(
        CHECKOUT, "-c", "safe.directory=*", "ls-files", "--cached", "--others", "--exclude-standard"
    )
    for name in listed.splitlines():
        if (CHECKOUT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, folder / name)
    for command in (["init"], ["add", "."], ["commit", "-m", "All"], ["repack", "-ad"]):
        box.git(folder, *command)
    return folder


@pytest.fixture
def clone(box, working_copy):
    if not find_spec("sqlite_vec"):
        # The tests are run without it, and an install from the clone would bring it back.
        box.env["PYTHONPATH"] = str(CHECKOUT / "tests/support/without_extension")
    return shutil.copytree(working_copy, box.root / "Ana María" / "particles (copy)")
