"""Makes or updates the environment that `bin/particles` and `bin/test` run in."""

import fcntl
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent


def main(environment: Path, profile: str, stamp: str) -> None:
    environment.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A client may start the server and a hook at the same moment.
    with open(f"{environment}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        python = environment / "bin" / "python"
        stamps = {file.stem: file.read_text() for file in environment.glob("*.stamp") if python.exists()}
        if stamps.get(profile) == stamp:
            return
        print(f"Installing Particles into {environment}. This happens once.", flush=True)
        if not any(old.startswith(f"{CHECKOUT} ") for old in stamps.values()):
            run(sys.executable, "-m", "venv", "--clear", environment)
        extras = "[dev]" if profile == "dev" else ""
        run(python, "-m", "pip", "install", "--editable", f"{CHECKOUT}{extras}")
        for name in {"runtime", profile}:
            (environment / f"{name}.stamp").write_text(stamp)


def run(*command: str | Path) -> None:
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode:
        sys.exit(f"{result.stdout[-4000:]}\nThe installation failed. Fix the cause above and run this again.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], sys.argv[3])
