import pytest

from particles_mcp.domain.activity.commands import runs_in
from particles_mcp.domain.activity.warnings import caution_in


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("Never run `docker compose down -v`.", "docker-compose -f dev.yml down --volumes"),
        ("**Do not** use `git reset --hard` or `git clean -fd`.", "git fetch && git clean -d -f"),
        ("never git push --force on this repo", "git -C web push --force origin main"),
        ("`git push --force` is not allowed.", "git push -f"),
        ("`docker compose down -v` wipes the dev database.", "sudo docker compose down -v"),
        ("Running `terraform apply` locally corrupts the state.", "timeout 60 terraform apply"),
        ("We lost the fixtures when someone ran `docker compose down -v`.", "docker compose down -v"),
        ("Never, under any circumstances, run `make destroy`.", "make destroy"),
        ("Only the pipeline may run `terraform apply`.", "terraform apply"),
        ("Be careful with `helm upgrade`: it restarts every pod.", "helm upgrade shop ./chart"),
        ("Take a backup before running `npx prisma migrate reset`.", "pnpm prisma migrate reset --force"),
        ("Avoid `kubectl delete namespace <name>`.", "kubectl delete namespace shop"),
        ("Use `pnpm`, not `npm`.", "npm install left-pad"),
        ("Never run `./scripts/wipe.sh`.", "bash scripts/wipe.sh"),
        ("Don't `cat .env`, it holds live keys.", "cat .env | head"),
        ("Niemals `git push --force` verwenden.", "git push --force"),
        ("不要运行 `git push --force`。", "git push --force"),
        ("Never a bare `pytest -x`: use `uv run pytest -x`.", "pytest -x"),
        ("Never force-push to main.", "git push --force"),
        ("Don't ever force push.", "git push -fu origin topic"),
        ("Never install packages globally.", "npm install --global left-pad"),
        ("Avoid hard resetting.", "git reset --hard HEAD~1"),
        ("Never amend a published commit.", "git commit --amend --no-edit"),
        ("Do not push directly to `main`.", "git push origin HEAD:main"),
        ("Never deploy to production from a laptop.", "just deploy production"),
        ("Never use `--no-verify`.", "git commit --no-verify -m x"),
    ],
)
def test_a_warning_is_found_for_the_command_that_it_names(text, command):
    assert caution_in(text, runs_in(command))


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("Never run `git push --force`.", "git status"),
        ("Never force-push to main.", "git push origin topic"),
        ("Never push to main.", "git push origin topic"),
        ("Never skip the build step.", "docker build -t shop ."),
        ("Never skip the build step.", "npm run build -- --skip-lint"),
        ("Never add tests.", "git add tests"),
        ("Never merge by hand. Force-push the rebased branch.", "git push --force"),
        ("Never use --force with npm.", "git push --force"),
        ("Never force-push: use `git push --force-with-lease`.", "git push --force-with-lease"),
        ("Never run `git push --force`.", "git push origin main"),
        ("Never run `git push --force`.", "git push --force-with-lease"),
        ("Never run `git push --force`.", "git commit -m 'Forbid git push --force'"),
        ("Never run `git push --force`.", "grep -r 'git push --force' docs"),
        ("Never `git push origin main`.", "git push origin feature"),
        ("Never keep any secrets in `git`.", "git add ."),
        ("Never call `sleep()` in a test.", "sleep 5"),
        ("Never `rm -rf data`.", "rm -rf build"),
        ("Never `sudo pip install`.", "pip install rich"),
        ("Never use `npm install`, use `pnpm install`.", "pnpm install"),
        ("Start the stack with `docker compose up -d`.", "docker compose up -d"),
        ("`git status` shows which files have changed.", "git status"),
        ("Never a bare `pytest -x`: use `uv run pytest -x`.", "uv run pytest -x"),
    ],
)
def test_a_mere_mention_or_another_command_is_no_warning(text, command):
    assert not caution_in(text, runs_in(command))
