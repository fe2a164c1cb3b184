# Sourced by the scripts beside it. `prepare runtime|dev` makes sure that $environment is up to date.
checkout=$(dirname "$(dirname "$(realpath "$0")")")
environment=$checkout/.venv
if [ ! -w "$checkout" ]; then
    environment=${PARTICLES_HOME:-$HOME/.particles}/environments/$(printf %s "$checkout" | cksum | cut -d' ' -f1)
fi

prepare() {
    # An environment holds absolute paths, so a checkout that has moved needs a new one.
    stamp="$checkout $(cksum <"$checkout/pyproject.toml")"
    if [ -x "$environment/bin/python" ] && [ "$(cat "$environment/$1.stamp" 2>/dev/null)" = "$stamp" ]; then
        return
    fi
    for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' </dev/null 2>/dev/null; then
            # Stdin and stdout may be a client's pipes.
            "$python" "$checkout/bin/make_environment.py" "$environment" "$1" "$stamp" </dev/null >&2
            return
        fi
    done
    echo "Particles needs Python 3.11 or later, and there is none on PATH." >&2
    exit 1
}
