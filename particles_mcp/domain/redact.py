"""Finds secrets in text and masks them.

Every write passes through here, hooks included. So a pattern is compiled and run only when the text holds
one of its hints, and no pattern may scan the same stretch from many starting points.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from particles_mcp.domain import secret_values

REDACTED = "[REDACTED]"

_PRIVATE_KEY = r"""(?x)
    (?P<secret>
        -{4,5}\ ?BEGIN\ [A-Z0-9\ ]{0,30}PRIVATE\ KEY(?:\ BLOCK)?\ ?-{4,5}+
        (?:
            (?![`'"]?,?\ [a-z]+\ )                  # Not a sentence that names both markers.
            [^-]*+ (?:-{1,3}+[^-]++){0,200}
            -{4,5}\ ?END\ [A-Z0-9\ ]{0,30}PRIVATE\ KEY(?:\ BLOCK)?\ ?-{4,5}
        |                                           # Cut off: take as much as looks like a key.
            (?: (?:[\s"',>]|\\{1,2}[nr]){0,40}
                (?: (?:Proc-Type|DEK-Info|Version):\ [\w,-]++ | [A-Za-z0-9+/=]{16,}+ )
            )+
            (?: (?:\r?\n|\\n) [A-Za-z0-9+/=]{1,15}+ (?![^\r\n\\"']) )?
        )
    )
"""

_PROVIDER_TOKEN = r"""(?xa)
    (?: (?<![A-Za-z0-9]) | (?<=\\[nrt]) | (?<=%3D) | (?<=%20) )
    (?P<secret>
        sk-(?:ant|proj|svcacct|admin|or|live|test)-[\w-]{8,}+                   # Anthropic, OpenAI
      | ptk_[\w-]{43}                                                         # Our own engine's
      | sk-(?!ecdsa|ssh)(?=[\w-]{0,40}[A-Z0-9]|[a-z]{20})[\w-]{16,}+            # Not `sk-learn-style`
      | (?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}[A-Za-z0-9]*+                        # AWS
      | gh[pousr]_[A-Za-z0-9]{16,}+ | github_pat_\w{20,}+
      | gl(?:pat|ptt|dt|rt|cbt|oas|soat)-[\w-]{16,}+ (?:\.\w{2}\.\w++)?         # GitLab
      | (?:xox[abceoprs]|xapp)-\d[\w-]{8,}+                                     # Slack
      | [sr]k_(?:live|test|prod)_[A-Za-z0-9]{10,}+ | whsec_[A-Za-z0-9+/=]{16,}+ # Stripe
      | (?:AIza|ya29\.|GOCSPX-)[\w-]{20,}+                                      # Google
      | (?:npm|hf|gsk|r8|shp(?:at|ca|pa|ss)|do[opr]_v1|sbp|lin_api|ntn)_[A-Za-z0-9]{28,}+
      | (?:xai|pplx|tvly)-[A-Za-z0-9]{28,}+
      | pypi-(?:AgE[\w-]{16,}+|[A-Za-z0-9]{32}[\w-]*+)
      | (?:dckr_pat_|sb_secret_|glsa_|hv[sb]\.|AGE-SECRET-KEY-1)[\w-]{20,}+
      | (?:ATATT3|sntry[su]_)[\w=+/-]{30,}+                                     # Atlassian, Sentry
      | (?:dapi|SK)[0-9a-f]{32}[A-Za-z0-9]*+                                    # Databricks, Twilio
      | SG\.[\w-]{16,}+\.[\w-]{16,}+                                            # SendGrid
      | \d{8,10}:AA[\w-]{30,}+                                                  # Telegram
      | (?<![_-])eyJ[\w-]{8,}+\.[\w-]{2,}+(?:\.[\w-]++)*                        # JWT
    )
"""

# An AWS secret key has no prefix. Unnamed, it is known by its length and by mixing every class of character.
_AWS_SECRET = r"""(?xa)
    (?: (?<![\w+/.\\-]) | (?<=\\n) ) (?P<secret>[A-Za-z0-9+][A-Za-z0-9+/]{39}) (?![\w+/=-]|\.\w)
"""

_WEBHOOK = r"""(?xa)
    (?: hooks\.slack\.com/(?:services|workflows|triggers) | discord(?:app)?\.com/api/webhooks )
    / (?P<secret>[\w/-]{16,}+)
"""

_URL_PASSWORD = r"""(?x)
    :// [^\s:/"']*+ :
    (?P<secret> [^\s/"]+ | (?!\d+/|port/) [^\s@":]{1,80} (?<!/) )   # With a slash, it could be port and path.
    @ (?=[\w\[$<{/])
"""

_QUERY_PARAMETER = r"""(?xi)
    [?&;] (?:key|sig|signature|x-(?:amz|goog)-signature|auth|code|jwt|sessionid)
    = (?P<secret>[\w%+/=~-]{12,}+)
"""

_AUTHORIZATION = r"""(?xi)
    authorization [\\"'\]]{0,3} [ ]?[:=,][ ]{0,3} [\\"'`]{0,2} (?:bearer|basic|token|bot|api-?key) [ ]{1,3}
    (?P<secret>[\w~+/=-]++(?:\.[\w~+/=-]++)*)
"""

_SCHEME = r"""(?x)
    \b (?:[Bb]earer|BEARER|Basic) [ ]{1,3} (?P<secret>[\w~+/=-]++(?:\.[\w~+/=-]++)*)
"""

_COOKIE = r"""(?xi)
    (?: cookie["']?:[ ]["']? | (?<=\S;)[ ] ) [\w.-]{0,40}? (?:sess|sid|auth|login|jwt) [\w.-]{0,20}
    = (?P<secret>[\w%+/=~.:-]{12,}+)
"""

_COMMAND_PASSWORD = r"""(?x)
    \b (?: curl\ [^\n|;]{0,200}? (?<=\ )(?:-u\ ?|--user[ =]) ["']? [^\s:]{1,60} :
         | (?:mysql|mariadb)\w{0,5}\ [^\n|;]{0,200}? (?<=\ )-p ["']?
         | (?:sshpass|docker\ login)\ [^\n|;]{0,200}? (?<=\ )-p\ ["']?
         | redis-cli\ [^\n|;]{0,200}? (?<=\ )-a\ ["']?
         | gh\ secret\ set\ [^\n|;]{0,200}? (?<=\ )(?:--body[ =]|-b\ ?) ["']?
         | (?<=-)pass(?:in|out)?\ ["']?pass:
         | echo\ ["']? (?=[^\s|]{1,200}\ ?\|\ ?(?:sudo\ -\w?S|[^\n|;]{0,200}?--password-stdin))
         | (?:IDENTIFIED\ BY|PASSWORD|with\ password)\ '
    )
    (?P<secret>[^\s"'`]++)
"""

# It starts at the last word of the name, so `DB_PASSWORD` and `clientSecret` need no scan backwards.
_SECRET_NAME = r"""(?xi)
    (?=[pstkc_密パ])
    (?P<word> pass(?:word|wd|phrase)? | pwd | secret | token | credentials? | _auth | 密码 | パスワード
            | (?<=[\w\s-]) key )                    # Only a word before it can make a key secret.
    (?: [_-](?:base|prod|production|staging|dev|test|live|old|new|value) | _?\d{1,2} )?
    (?:
        [\\"'`*\]]{0,3} (?: :[ ](?:str|string|&str) (?=[ ]=) )?
        (?P<assigned> [ \t]{0,30} (?: :=|=>|=(?!=)|:(?!:)|[：是は] ) (?:\*\*(?=[ ]))? [ \t]{0,30} )
      | [`*]{0,2} (?P<said> (?:[ ](?:for|of|on|to)(?:[ ][\w.@-]{1,40}){1,4}?)?
                            [ ](?:is|was|to)(?:[ ](?:now|still|just|set[ ]to))? :?[ ] )
      | (?P<spaced> [ ] )
      | (?P<tagged> > )
    )
"""

_VALUE = r"""(?x)
      \\" (?P<escaped>[^"\\\r\n]*+) \\"
    | "   (?P<double>[^"\\\r\n]*+(?:\\.[^"\\\r\n]*+){0,20}) "
    | [“‘] (?P<curly>[^”’“‘\r\n]*+) [”’]
    | '   (?P<single>[^'\r\n]*+) '
    | `   (?P<ticked>[^`\s]*+) `
    | ["']? (?P<bare> (?:
        (?: [.)}] | [,;](?!\w{1,30}=) | \\(?![n"]) )*              # Punctuation counts only inside it.
        (?: [^\s"'`，。.)},;\\&<]++ | &(?!\w{1,30}=) | <(?!/) )    # The next parameter or a tag ends it.
      )+ )
"""

_NAME_HINTS = ("pass", "pwd", "secret", "token", "key", "credential", "_auth", "密码", "パスワード")
_COMMAND_HINTS: tuple[str, ...] = (
    "curl ",
    "mysql",
    "mariadb",
    "sshpass",
    "docker login",
    "redis-cli",
    " by '",
    "password '",
)
_COMMAND_HINTS += ("gh secret", "pass:", "sudo -", "-stdin")
_LONG_WORD = re.compile(r"[A-Za-z0-9_+/-]{14}")
_JUDGED_CHARS = 200
_NEAR_CHARS = _JUDGED_CHARS + 2 * len(REDACTED)
_MAX_PASSES = 5


class _Shape(NamedTuple):
    """A pattern whose `secret` group is masked if `is_secret` agrees. Without hints it needs a long word."""

    pattern: str
    hints: tuple[str, ...] = ()
    is_secret: Callable[[str], bool] = secret_values.is_literal


_SHAPES = (
    _Shape(_PRIVATE_KEY, ("private key",), bool),
    _Shape(_URL_PASSWORD, ("://",)),
    _Shape(_WEBHOOK, ("hooks",)),
    _Shape(_AUTHORIZATION, ("authorization",), secret_values.is_header_value),
    _Shape(_SCHEME, ("bearer ", "basic "), secret_values.looks_random),
    _Shape(_COOKIE, ("cookie",)),
    _Shape(_COMMAND_PASSWORD, _COMMAND_HINTS),
    _Shape(_QUERY_PARAMETER, ("=",), secret_values.looks_random),
    _Shape(_PROVIDER_TOKEN, is_secret=secret_values.is_filled_in),
    _Shape(_AWS_SECRET, is_secret=secret_values.looks_like_base64),
)


def redact(text: str) -> str:
    """Replace each secret with `[REDACTED]`, in linear time.

    Line numbers are kept, and redacting again changes nothing.
    """
    # Masking one secret can change how its neighbour reads.
    for done in range(_MAX_PASSES):
        before, text = text, _mask_all(text, again=done > 0)
        if text == before:
            break
    return text


def _mask_all(text: str, *, again: bool) -> str:
    lowered = text.lower()
    has_long_word = _LONG_WORD.search(text) is not None
    for shape in _SHAPES:
        if _holds_any(lowered, shape.hints) if shape.hints else has_long_word:
            text = _mask_shape(text, shape)
    return _mask_named_values(text, again=again) if _holds_any(lowered, _NAME_HINTS) else text


def _holds_any(text: str, hints: tuple[str, ...]) -> bool:
    return any(map(text.__contains__, hints))


def _mask_shape(text: str, shape: _Shape) -> str:
    matches = re.finditer(shape.pattern, text)
    return _mask(text, [match.span("secret") for match in matches if shape.is_secret(match["secret"])])


def _mask_named_values(text: str, *, again: bool) -> str:
    """Mask values that only their name gives away, as in `password=...` or "the token is ..."."""
    values = re.compile(_VALUE)
    spans: list[tuple[int, int]] = []
    for name in re.finditer(_SECRET_NAME, text):
        if spans and name.start() < spans[-1][1]:
            continue
        # With no mask near it, a name reads as it did in the pass before.
        if again and text.find(REDACTED, max(0, name.start() - _NEAR_CHARS), name.end() + _NEAR_CHARS) < 0:
            continue
        # Judging only the start keeps a long run of harmless `key=key=key=` linear.
        value = values.match(text, name.end(), name.end() + _JUDGED_CHARS)
        if value and secret_values.is_named_secret(name, value):
            whole = values.match(text, name.end()) or value
            spans.append(whole.span(whole.lastgroup or 0))
    return _mask(text, spans)


def _mask(text: str, spans: list[tuple[int, int]]) -> str:
    if not spans:
        return text
    pieces = []
    position = 0
    for start, end in spans:
        pieces += [text[position:start], REDACTED, *re.findall(r"\r\n?|\n", text[start:end])]
        position = end
    return "".join(pieces) + text[position:]
