"""Several days in two projects, judged by all that each new session reads."""

from tests.support.played import Played

NOTES = """\
- Refunds are made in `shop/payments.py`.
- The API listens on port 8000.
- The mail relay is smtp.example.com.
"""
KEY = "sk_live_" + "q7Zk2Lm9Xw4Rb8Tn1Vc6"


def test_each_session_reads_what_holds_that_day_once(box, shop, blog):
    def day(name, project, *said):
        session = Played(box, project, name)
        files = (project / "CLAUDE.md", box.sessions_folder(project) / "memory/MEMORY.md")
        read = "".join([*(file.read_text() for file in files if file.exists()), session.start()])
        for text in said:
            session.prompt(text)
        session.stop()
        session.end()
        return read

    def id_of(words):
        return box.json("search", words, "--project", shop)["results"][0]["id"]

    def counts(text, *words):
        return [text.count(one) for one in words]

    box.write(shop / "CLAUDE.md", "- Format with `black .` before committing.\n- Use npm for packages.\n")
    box.write(shop / "shop/payments.py", "def refund(): ...\n")
    box.git(shop, "add", ".")
    box.git(shop, "commit", "-m", "Refund")
    memory = box.write(box.sessions_folder(shop) / "memory/MEMORY.md", NOTES)
    box.run("init", "claude-code", cwd=shop)

    day(
        "mon", shop, "Always run `ruff check` on the files that you edit.", f"Remember that our key is {KEY}."
    )
    day("mon-blog", blog, "Remember that the API listens on port 5173.")
    read = day("tue", shop, "We switched to pnpm, never use npm here.", "We moved the API to port 8080.")
    assert counts(read, "ruff check", "black .", "port 8000", "contested", "5173") == [1, 1, 1, 0, 0]

    box.write(shop / "CLAUDE.md", "- Format with `black .` before committing.\n")
    box.git(shop, "mv", "shop/payments.py", "shop/billing.py")
    box.git(shop, "commit", "-am", "Rename")
    assert counts(day("wed", shop, "Go on."), "Use npm", "pnpm", "port 8080") == [0, 1, 1]

    conflict, drifted = box.json("review")["findings"]
    box.run("review", conflict["id"], "--prefer", id_of("port 8080"))
    box.run("supersede", *drifted["ids"], "Refunds are made in `shop/billing.py`.")
    box.run("forget", id_of("mail relay"))
    read = day("thu", shop)
    assert counts(read, "8080", "billing.py", "8000", "payments.py", "relay", "⚠") == [1, 1, 0, 0, 0, 0]
    assert counts(day("thu-blog", blog), "5173", "8080", "ruff") == [1, 0, 0]

    assert (box.json("review")["total"], KEY.encode() in box.stored_bytes()) == (0, False)
    box.run("init", "claude-code", "--remove", cwd=shop)
    assert memory.read_text() == NOTES
