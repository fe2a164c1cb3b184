"""Tells a secret from the placeholders, code and prose that stand in the same places.

Patterns are strings, compiled on first use: most text never gets here, and hooks pay for every import.
"""

import re

_PLACEHOLDER = r"""(?xi)
      \[REDACTED\]\W*$ | \[[a-z_\ -]+\]$
    | \$[{(] | \$(?-i:[A-Z_][A-Z0-9_]*|[a-z_:]+|\d)(?![\w$!@\#])
    | %\w+%$ | %[(s] | \#?\{ | <[\w\ .|/-]*(?:>|$)
    | your[\w-]{0,30}(?:key|token|secret|here)$ | your[_\ -]
    | [\w-]{0,20} (?:\.\.\.|…|\*{3,}|x{3,}$) | \W*$ | (?:hf|sk|ghp)[_-]$
"""

_NOT_A_VALUE = r"""(?xi)
    (?: str|string|bytes|int|number|bool|boolean|any|text|varchar|secretstr|object|unknown
      | none|null|nil|undefined|true|false|yes|no|on|off|required|optional|empty|unset|include|omit|inherit
      | same-origin|read|write|value|await|new|lambda|function|async|bearer|basic|hidden|redacted
      | \#[0-9a-f]{6} )
    \W*$
"""

_REFERENCE = r"""(?x)
      (?:~|\.{1,2})/ | /[a-z][\w.-]*(?:/|$) | [A-Za-z]:\\ | [a-z]{2,8}://      # A path or an address.
    | [\w./-]+\.(?:pem|key|json|txt|env|ya?ml|md|py|[jt]s)$
    | [A-Z][A-Z0-9]*(?:_[A-Z][A-Z0-9]*)+$                                      # An environment variable.
"""

_CODE = r"""(?x)
      [&*!]?[A-Za-z_][\w.:?]*+!? [(\[<] (?: [A-Za-z_.*]++(?:$|[\](>=,\[]) | [\d:-]*+(?:$|[)\]]) )  # A call.
    | [A-Za-z_]++ (?:(?:\??\.|->|::)[A-Za-z_]++\d{0,2})+ !?$                                  # A member.
    | [\w.]{0,40} (?:Private|Secret)Key [A-Za-z]*$                                            # A type.
    | [(\[|>&*!-] [A-Za-z_-]* $ | --
"""

_RANDOM_DIGITS = r"\d[A-Za-z]+\d|[A-Za-z]\d+[A-Za-z]{1,2}(?![a-z])|[A-Za-z]\d{3}|\d{3}[A-Za-z]|\d{9}"

# What must precede `key` for it to be a credential rather than, say, a dictionary's or a cache's.
_SECRET_KEY_PREFIX = r"""(?xi)
    (?:api|secret|access|private|auth|signing|encryption|master|account|license|client|app|service|admin)
    [_\ -]?$
"""
_AFTER_A_FLAG_IN_PROSE = r"flags?|options?|arguments?|requires|and|or|to|is|in|for|on|if|with|when|[A-Z]+"
_HARMLESS_KEY_PREFIXES = ("PUBLIC_", "CACHE_", "PRIMARY_", "SORT_", "IDEMPOTENCY_")


def is_literal(value: str) -> bool:
    """Whether this is a value, as opposed to `$VAR`, `<placeholder>` or something already masked."""
    return not re.match(_PLACEHOLDER, value)


def is_filled_in(token: str) -> bool:
    """Whether a token with a provider's prefix is more than a template such as `sk-ant-your-key-here`."""
    return not re.search(r"(?i)[_-]your[_-]", token)


def is_header_value(value: str) -> bool:
    """Whether this is a credential, given that it follows `Authorization: Bearer` or the like."""
    is_word = re.fullmatch(r"[A-Za-z][a-z]{0,14}|[A-Z_]{1,30}", value)
    return not is_word and is_literal(value)


def looks_random(value: str) -> bool:
    """Whether this reads as generated, rather than as words or an identifier."""
    if len(value) < 8 or not is_literal(value) or re.match(_REFERENCE, value):
        return False
    if re.search(r"\d", value) and re.search(_RANDOM_DIGITS, value):
        return True
    return bool(re.search(r"[A-Za-z]{24}|\w=$", value)) or len(re.findall(r"[a-z][A-Z]", value)) > 3


def looks_like_base64(value: str) -> bool:
    """Whether this is random bytes in base 64, and not a path, a hash or a long camel-case name."""
    capitals = sum(map(str.isupper, value))
    small = sum(map(str.islower, value))
    return min(capitals, small) >= 9 and not value.isalpha() and len(re.findall("[a-z]{4,}", value)) < 3


def is_named_secret(name: re.Match[str], value: re.Match[str]) -> bool:
    """Whether `value` is a secret, given the name before it and how the two are joined."""
    text = value[value.lastgroup or 0]
    quoted = value.lastgroup != "bare"
    word = name["word"]
    before = name.string[max(0, name.start() - 24) : name.start()]
    after = name.string[value.end() : value.end() + 2]
    is_flag = "--" in before.rpartition(" ")[2]
    is_variable = word.isupper() and before.endswith(("_", "PG"))

    if word.lower() == "key" and not re.search(_SECRET_KEY_PREFIX, before):
        is_secret_name = is_variable and not before.endswith(_HARMLESS_KEY_PREFIXES)
        return is_secret_name and len(text) >= 16 and _is_value(value) and looks_random(text)
    if not _is_value(value) or (not quoted and not is_variable and _is_passed_on(word, text)):
        return False
    if word.lower() == "pass" and not (before.endswith(("_", ".")) or is_flag):
        return bool(name["assigned"]) and not before[-1:].isalpha() and looks_random(text)

    is_password = word.lower().startswith(("p", "密", "パ"))
    if name["tagged"]:
        return after == "</"
    is_phrase = word.lower() == "passphrase" or (is_password and name["said"])
    if is_phrase and re.fullmatch(r"[A-Za-z]{3,}+(?:-[A-Za-z]{3,}+){2,}+", text):
        return True
    if name["said"] or (name["spaced"] and not is_flag):
        return _is_secret_in_prose(text, is_password=is_password, quoted=quoted, said=bool(name["said"]))
    if not is_password and (" " in text or (text.isdigit() and len(text) < 9)):
        return False
    if is_flag:
        return not re.fullmatch(_AFTER_A_FLAG_IN_PROSE, text)
    if not is_password and word.lower() != "secret" and not is_variable:
        is_long = len(text) >= 16 and (quoted or (text.isalpha() and text.islower()))
        return looks_random(text) or (len(text) >= 6 and _is_mixed(text)) or is_long
    if quoted or _is_mixed(text) or text.isdigit() or name["assigned"] == "=":
        return True
    if name["assigned"] == " = " and (", " in before or "_" in text):
        return False
    # A plain word is a value in `password: swordfish`, but not in `password: must be long`.
    return after[:1] in ("", "\r", "\n") or after == " #" or is_variable


def _is_value(value: re.Match[str]) -> bool:
    """Whether this is data at all, and not a placeholder, a type, a path or an expression."""
    text = value[value.lastgroup or 0]
    if value.lastgroup in ("bare", "ticked") and re.match(_CODE, text):
        return False
    if len(text) < 16 and value.string.startswith("...", value.end()):
        return False
    return is_literal(text) and not re.match(_NOT_A_VALUE, text) and not re.match(_REFERENCE, text)


def _is_passed_on(word: str, text: str) -> bool:
    """Whether this is a variable named after its parameter, as in `password=db_password`."""
    if not re.fullmatch(r"[a-z_][A-Za-z_]*", text):
        return False
    return word.lower() in (part.lower() for part in re.findall(r"[A-Z]?[a-z]+", text))


def _is_secret_in_prose(text: str, *, is_password: bool, quoted: bool, said: bool) -> bool:
    if " " in text and not (is_password and said):
        return False
    if not is_password:
        return len(text) >= (8 if said else 16) and looks_random(text)
    is_number = text.isdigit() and len(text) >= 4
    return (quoted and said) or (said and is_number) or (len(text) >= 6 and _is_mixed(text))


def _is_mixed(text: str) -> bool:
    """Whether letters are mixed with digits or symbols, unlike in a word, `12-character` or `SHA-256`."""
    if re.match(
        r"(?i)(?:\d+\+?-[a-z]+|(?:sha|md|aes|base|utf|argon|pbkdf|[hre]s)-?\d+(?:id|-[a-z]+)?)\W*$", text
    ):
        return False
    return bool(re.search(r"[A-Za-z]", text) and re.search(r"\d|[!@#$%^&*+]\w", text))
