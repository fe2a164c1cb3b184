"""Makes the environment that a launcher in this folder runs in, with uv where it is there and else with pip.

install.py checkout ENVIRONMENT runtime|dev STAMP    for bin/particles and bin/test
install.py plugin ENVIRONMENT ROOT [--detach]        for bin/plugin
"""

import configparser
import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import IO

CHECKOUT = Path(__file__).resolve().parent.parent
PIP_SOURCES = ("PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL", "PIP_NO_INDEX", "PIP_FIND_LINKS")
PIP_FOLDERS = ("/etc", "/etc/xdg/pip", "~/.pip", "~/.config/pip", "~/Library/Application Support/pip")


def install_checkout(environment: Path, profile: str, stamp: str) -> None:
    """Install this checkout as editable, unless the environment already has `stamp` for this profile."""
    environment.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A client may start the server and a hook at the same moment.
    with open(f"{environment}.lock", "w") as lock, tempfile.TemporaryFile("w+", errors="replace") as log:
        fcntl.flock(lock, fcntl.LOCK_EX)
        has_python = (environment / "bin/python").exists()
        stamps = {file.stem: file.read_text() for file in environment.glob("*.stamp") if has_python}
        if stamps.get(profile) == stamp:
            return
        print(f"Installing Particles into {environment}. This happens once.", flush=True)
        is_new = not any(old.startswith(f"{CHECKOUT} ") for old in stamps.values())
        extras = "[dev]" if profile == "dev" else ""
        if not build(environment, ["--editable", f"{CHECKOUT}{extras}"], lock, log, is_new=is_new):
            log.seek(0)
            sys.exit(
                f"{log.read()[-4000:]}\nThe installation failed. Fix the cause above and run this again."
            )
        for name in {"runtime", profile}:
            (environment / f"{name}.stamp").write_text(stamp)


def install_plugin(environment: Path, root: str, *, detached: bool) -> None:
    """Install the plugin's copy at `root`. Files beside the environment, of its name, tell how that went."""
    if detached:
        detach()
    os.chdir(environment.parent)
    ready, failed, progress, log = map(environment.with_suffix, (".ready", ".failed", ".progress", ".log"))
    with environment.with_suffix(".lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | (fcntl.LOCK_NB if detached else 0))
        except BlockingIOError:
            return
        if ready.exists() and all((environment / "bin" / name).exists() for name in ("python", "particles")):
            return
        ready.unlink(missing_ok=True)
        with progress.open("w") as output:
            is_built = build(environment, [root], lock, output, is_new=True)
        if not is_built:
            remove(environment)
            # The user is sent to this log while the next attempt is already under way.
            progress.replace(log)
            failed.write_text(f"Particles could not be installed. The cause is in {log}.\n")
            sys.exit(1)
        ready.write_text(f"{root}\n")
        failed.unlink(missing_ok=True)
        hand_on_ended_sessions(environment)
        remove_old(environment.parent)


def build(environment: Path, package: list[str], lock: IO[str], log: IO[str], *, is_new: bool) -> bool:
    """Install `package`, and return whether that worked. Where uv fails, pip has a try."""
    python = environment / "bin/python"
    install_with_pip = [python, "-I", "-m", "pip", "install", "--no-input", "--prefer-binary"]
    tools: list[tuple[list[str | Path], list[str | Path]]] = [
        ([sys.executable, "-I", "-m", "venv"], install_with_pip)
    ]
    if (uv := shutil.which("uv")) and not has_chosen_pips_sources():
        create_with_uv = [uv, "venv", "--seed", "--python", sys.executable]
        install_with_uv = [uv, "pip", "install", "--python", python, "--compile-bytecode"]
        tools.insert(0, (create_with_uv, [*install_with_uv, "--reinstall-package", "particles-mcp"]))

    def succeeds(*command: str | Path) -> bool:
        # Not in the user's project, whose uv.toml could name another index. And if this process is
        # killed, its child still holds the lock against a second installer.
        try:
            result = subprocess.run(
                command, cwd=environment.parent, stdout=log, stderr=log, pass_fds=[lock.fileno()]
            )
        except OSError as error:
            print(error, file=log, flush=True)
            return False
        return result.returncode == 0

    for create, install in tools:
        if is_new:
            remove(environment)
        if (not is_new or succeeds(*create, environment)) and succeeds(*install, *package):
            return True
    return False


def has_chosen_pips_sources() -> bool:
    """uv would ignore that choice, and fetch packages from somewhere else."""
    files = [Path(folder, "pip.conf").expanduser() for folder in PIP_FOLDERS]
    files.append(Path(os.environ.get("XDG_CONFIG_HOME", "/etc"), "pip/pip.conf"))
    settings = configparser.RawConfigParser(strict=False)
    settings.read([*files, os.environ.get("PIP_CONFIG_FILE", "")])
    keys = {f"PIP_{key.upper().replace('-', '_')}" for section in settings.values() for key in section}
    return any(name in keys or os.environ.get(name) for name in PIP_SOURCES)


def detach() -> None:
    """Go on in a session of its own, since a client waits for any process that holds one of its pipes."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    if os.fork():
        os.wait()
        sys.exit()
    os.setsid()
    if os.fork():
        sys.exit()


def hand_on_ended_sessions(environment: Path) -> None:
    """Run the session-end hook for each session that ended during the install."""
    # The project of the session that started the install need not be theirs.
    variables = {name: value for name, value in os.environ.items() if name != "CLAUDE_PROJECT_DIR"}
    for payload in environment.parent.glob("*.ended"):
        hook = [environment / "bin/particles", "hook", "session-end", "--via", "plugin"]
        subprocess.run(hook, input=payload.read_bytes(), env=variables, stdout=subprocess.DEVNULL)
        payload.unlink()


def remove_old(folder: Path) -> None:
    """Remove all but the two newest environments. Sessions that are still open run from the older one."""
    for ready in sorted(folder.glob("*.ready"), key=os.path.getmtime)[:-2]:
        ready.unlink()
        remove(ready.with_suffix(""))
        for file in folder.glob(f"{ready.stem}.*"):
            file.unlink()


def remove(environment: Path) -> None:
    # A link leads to an install of the user's own.
    if environment.is_symlink():
        environment.unlink()
    shutil.rmtree(environment, ignore_errors=True)


if __name__ == "__main__":
    launcher, folder, *arguments = sys.argv[1:]
    if launcher == "plugin":
        install_plugin(
            Path(folder).absolute(), os.path.abspath(arguments[0]), detached="--detach" in arguments
        )
    else:
        install_checkout(Path(folder).absolute(), *arguments)
