import pytest

from particles_mcp.domain.review.anchor_names import names_in
from particles_mcp.domain.review.anchors import Name, locate, successor_of


def named(text, *types):
    return {name.text for name in names_in(text, ["/home/dev/shop"]) if name.type in types}


@pytest.mark.parametrize(
    ("text", "paths"),
    [
        ("Routes are in src/app.py.", {"src/app.py"}),
        ("See `./src/app.py:12` and **docs/**.", {"src/app.py", "docs/"}),
        ("Edit /home/dev/shop/src/app.py first.", {"src/app.py"}),
        ("The page is `app/(shop)/[id]/page.tsx`.", {"app/(shop)/[id]/page.tsx"}),
        ("Tests are `tests/unit/**/*.py`.", {"tests/unit/"}),
        ("The Dockerfile reads .nvmrc.", {"Dockerfile", ".nvmrc"}),
        ("Not ../a.py, ~/b.py, /etc/c.conf, $HOME/d.py, *.py or https://example.com/e.py.", set()),
    ],
)
def test_paths_are_named_only_inside_the_repository(text, paths):
    assert named(text, "path") == paths


@pytest.mark.parametrize(
    ("text", "commands"),
    [
        ("Run npm run test:unit, then yarn lint.", {"test:unit", "lint"}),
        ("`pnpm --filter web build && npm test`", {"build", "test"}),
        ("`pnpm install`, `npm ci` and `npm run db:*`", set()),
        ("Ship with make deploy.", {"deploy"}),
        ("`make -C api -j4 ENV=prod release`, `just fmt` or `task up`", {"release", "fmt", "up"}),
        ("Please make release notes short, and just test what changed.", set()),
    ],
)
def test_commands_are_told_from_english(text, commands):
    assert named(text, "script", "make", "just", "task") == commands


@pytest.mark.parametrize(
    ("text", "paths"),
    [
        ("Tax is in tax.py. Commit 4be91c0 broke cart.py.", {"tax.py"}),
        ("Rundung (behoben in `4be91c0`): Der Fehler lag in cart.py. Auch tax.py war betroffen.", set()),
        ("Keep tax.py pure. Why: on 2026-02-03 a call to cart.py lost an order.", {"tax.py"}),
        ("结账在4be91c0之前由 cart.py 处理。", set()),
        ("Layout (2026-02-03): Tax is in tax.py.", {"tax.py"}),
        ("Read 2026-02-03.md and 4be91c0.sql.", {"2026-02-03.md", "4be91c0.sql"}),
        ("As of 2026-02-03, tax is in tax.py.", {"tax.py"}),
        ("Never edit api.ts (added in 4be91c0). On 2026-02-03 that broke cart.py.", {"api.ts"}),
        ("Keys are ed25519, and keygen.sh makes them.", {"keygen.sh"}),
        ("The tint #4be91c80 is set in theme.css.", {"theme.css"}),
    ],
)
def test_what_tells_of_one_day_or_one_commit_relies_on_nothing(text, paths):
    assert named(text, "path") == paths


def test_a_word_is_named_when_it_is_spelled_or_marked_as_code():
    text = "On GitHub, `Cart` calls load_prices, `TaxTable.forRegion` and total() in test_cart.py."
    assert named(text, "word") == {"GitHub", "Cart", "total", "load_prices", "TaxTable", "forRegion"}


def test_a_path_is_found_by_whole_parts_at_its_end():
    names = [Name("path", text) for text in ("cart.py", "shop/cart.py", "art.py", "shop/", "src/shop")]
    assert {name.text: place for name, place in locate(names, ["src/shop/cart.py"]).items()} == {
        "cart.py": "src/shop/cart.py",
        "shop/cart.py": "src/shop/cart.py",
        "shop/": "src/shop/",
        "src/shop": "src/shop/",
    }


def test_renames_are_followed_to_the_end_and_not_round_a_loop():
    assert successor_of("a", {"a": "b", "b": "c"}) == "c"
    assert successor_of("a", {"a": "b", "b": "a"}) == "a"
    assert successor_of("lib/", {"lib/a": "core/a", "lib/b": "core/b", "lib/c": "lib/c"}) == "core/"
