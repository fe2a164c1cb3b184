# Sourced by the scripts beside it. `find_python` sets $python to an interpreter that is new enough, or fails.
no_python="Particles needs Python 3.11 or later, and there is none on PATH."

find_python() {
    # The search model needs onnxruntime, which has wheels only up to these versions.
    has_wheels='(3, 13) if sys.platform == "darwin" and os.uname().machine == "x86_64" else (3, 14)'
    for newest in "$has_wheels" sys.version_info; do
        suits="import os, sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= ($newest))"
        for python in python3 python3.14 python3.13 python3.12 python3.11 python python3.15; do
            if "$python" -I -c "$suits" </dev/null >/dev/null 2>&1; then
                return
            fi
        done
    done
    python=
    return 1
}
