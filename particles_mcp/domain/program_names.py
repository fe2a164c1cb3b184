"""The programs that developers run, by what they are for."""

from particles_mcp.domain.vocabulary import word_set

LOOKS = word_set("""
    : [ [[ ack ag awk base64 basename bat cat cd cloc cmp column comm cut date df diff dirname du echo egrep
    env exit false fd fgrep file find fold free grep head hexdump hostname id jq json.tool less ll ls lsof
    md5sum more netstat nl nproc od pgrep popd printenv printf ps pushd pwd read readlink realpath return rev
    rg sed seq set sha256sum shasum sleep sort ss stat strings tac tail test tr tree true type uname uniq
    wait wc whereis which whoami xxd yes yq man clear deactivate source . dir get-childitem get-content
    select-string select-object set-location write-host write-output test-path
""")
WRITES = word_set("apply_patch applypatch cp ln mkdir mktemp mv patch rm rmdir tee touch truncate unlink")

# Given no target, these check everything.
SWEEPS = word_set("""
    ava bandit basedpyright behave biome brakeman bats clang-tidy codespell cppcheck ctest cucumber cypress
    detekt eslint flake8 golangci-lint hadolint jasmine jest karma ktlint lint-imports markdownlint mocha
    mypy nose2 nosetests oxlint pest phpcs phpstan phpunit playwright psalm pycodestyle pyflakes pylint
    pyre pyrefly pyright pytest rspec rubocop ruff semgrep shellcheck standard standardrb staticcheck
    stylelint svelte-check swiftlint tflint ty unittest vitest vulture yamllint actionlint gotestsum
""")
CHECKS = SWEEPS | word_set("""
    build c++ cc clang clang++ cmake compileall doctest esbuild g++ gcc javac kotlinc msbuild nox pre-commit
    py_compile rollup rustc sphinx-build swiftc tox tsc tsgo tsup vue-tsc webpack xcodebuild
""")
FORMATTERS = word_set(
    "autopep8 black clang-format gofmt goimports isort prettier rustfmt shfmt swiftformat yapf"
)
SETUPS = word_set("""
    alembic autoreconf chmod chown configure corepack createdb dropdb ensurepip export flyway kill killall
    liquibase pg_ctl pip-compile pip-sync pkill protoc redis-server service ulimit unset venv virtualenv
""")

# Their first arguments name what they do.
PACKAGE_MANAGERS = word_set("""
    apk apt apt-get asdf brew bun bundle composer conda dnf gem hatch mamba micromamba mise npm nvm pacman
    pdm pip pipenv pipx pixi pnpm pod poetry pyenv rbenv rustup rye uv yarn yum
""")
SUITES = PACKAGE_MANAGERS | word_set("""
    artisan astro aws az bazel buf cabal cargo dart dbt deno django-admin docker dotnet drizzle-kit expo
    flask flutter gcloud gh git go helm knex kubectl lerna manage.py maturin meson mix mkdocs next ng nuxt nx
    podman prisma rails sqlc sqlx stack swift systemctl terraform turbo vite zig
""")
TASK_RUNNERS = word_set("ant gradle invoke just make mvn ninja poe rake sbt task")
INTERPRETERS = word_set("bash dash elixir lua node perl php pwsh python ruby sh ts-node tsx zsh powershell")
SHELLS = word_set("bash dash sh zsh pwsh powershell")
ALIASES = {
    "py": "python",
    "py.test": "pytest",
    "gradlew": "gradle",
    "mvnw": "mvn",
    "gmake": "make",
    "nodejs": "node",
    "docker-compose": "docker compose",
}

# Each is followed by the command that it runs, after this many arguments of its own.
RUNNERS = {
    **dict.fromkeys(["npx", "bunx", "pnpx", "uvx", "sudo", "env", "xargs", "xvfb-run", "cross-env"], 0),
    **dict.fromkeys(["uv run", "poetry run", "pipenv run", "pdm run", "rye run", "pipx run", "conda run"], 0),
    **dict.fromkeys(["bundle exec", "npm exec", "pnpm exec", "pnpm dlx", "yarn exec", "yarn dlx"], 0),
    **dict.fromkeys(["bun x", "coverage run", "uv tool run", "micromamba run", "mise exec", "nyc", "c8"], 0),
    **dict.fromkeys(["docker compose run", "docker compose exec", "docker exec", "docker run"], 1),
}
# The options of runners and suites that take a value, which must not pass for the command.
VALUED = word_set("""
    -C -c -e -f -F -I -n -p -P -u -v -w -W -X -pl --cwd --dir --directory --entrypoint --env --env-file
    --extra --file --filter --from --group --jobs --name --network --package --platform --prefix --profile
    --project --python --source --user --volume --with --workdir --workspace --require --import --loader
""")

# Words in the name of a subcommand, task or script.
CHECK_WORDS = word_set("""
    analyze assemble build check checks ci clippy compile credo dialyzer e2e lint linter nextest package
    pytest runtests smoke spec specs test tests tsc typecheck types unittest validate verify vet coverage
""")
SETUP_WORDS = word_set("""
    add bootstrap clean codegen configure deps down fmt format gen generate init install lock makemigrations
    migrate migration migrations prune rebuild reinstall remove reset restart restore seed setup start sync
    tidy uninstall up update upgrade use venv vendor download dev serve runserver prepare
""")
LOOK_WORDS = word_set("""
    blame cat-file describe diff doc env explain freeze grep help history images info inspect list log logs
    ls ls-files ls-remote ls-tree merge-base metadata outdated ps reflog rev-list rev-parse search shortlog
    show show-ref status tree version view which why
""")
CACHES = word_set("""
    .cache .gradle .mypy_cache .next .nuxt .parcel-cache .pytest_cache .ruff_cache .tox .turbo .venv .vite
    __pycache__ build deriveddata dist node_modules obj target venv _build
""")
