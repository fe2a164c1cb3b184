"""The wordings that show whether a sentence was meant to last.

The patterns are verbose and ignore case. In them `~` stands for a space, which keeps phrases readable.
"""

from particles_mcp.domain.extraction.reach import EVERY_PROJECT
from particles_mcp.domain.text.patterns import verbose_pattern


class Wording:
    def __init__(self, source: str) -> None:
        self.pattern = verbose_pattern(source.replace("~", "[ ]").replace("'", "['’]"))

    def starts(self, text: str) -> bool:
        return self.pattern.match(text) is not None

    def within(self, text: str) -> bool:
        return self.pattern.search(text) is not None


_PAUSE = r"(?:~?[,:;.!—–]+~?|~-+~)"
_PLACE = r"(?:this|our|the|my)~(?:repo|repository|project|codebase|team)s?"
_HENCEFORTH = r"""(?: from~now~on | from~here~on(?:~out)? | (?:going|moving)~forwards?(?!~with)
    | (?:for|in)~(?:all~)?future~\w+ | as~a~(?:general~)?rule )"""
_PARTICULAR = "the|this|that|these|those|it|them"

# An order has no subject, so it is known by not starting like a statement or a clipped complaint.
_ORDER = rf"""(?! (?: {_PARTICULAR}|i|we|you|its|they|he|she|there|an?|my|our|your|some|no|not
      | is|are|was|has|had|does|did|on|in|at|to|of|so|and|or|same|again|mind|ever|before|once|maybe|when|if
      | for|may|might|will|would|could|should|can
      | what|been|seen|got|heard|saw|said|knew|thought|ran|made|found|happy|good|nice|here|up
      | true|false|null|gonna|too|please|always|never|(?!bring)\w+ing
      | \w*[^\We]ed|\w*[^\Wsu]s )\b )
    [a-z][a-z-]+\b"""

# Verbs that describe a habit. "We run", "we build" and "we put" more often begin the story of a bug.
_HABIT = r"""(?: use|prefer|follow|deploy|ship|release|keep(?!~\w+ing\b)|store|squash(?:-merge)?
    | pin|target|support|require|host|track|allow )s?"""

_SETTING = r"""\b(?: staging|prod|production|port|db|database|server|cluster|api|endpoint|url|host|branch
    | version|ci|config|limit|timeout|region|bucket|service|repo|directory|folder|test|doc|log|migration
    | backend|frontend|default|app|project|package )s?\b"""

# Choosing one of these is a choice for the project, however casually it is put.
_TOOL = r"""`?(?: npm|pnpm|yarn|bun|pip|uv|poetry|conda|tabs|spaces|jest|vitest|pytest|unittest|ruff|black
    | eslint|prettier|docker|grep|\w+~quotes )\b`?"""

# What comes round again in every task.
_RECURRING = r"""(?: commits | (?:commit|log|error)~messages | prs | pull~requests | code~comments
    | docstrings | \w+~names | pr~titles | your~(?:replies|responses|answers)
    | new~(?:code|(?:\w+~)?\w+[^\Wsu]s) )\b"""
_OCCASION = r"(?:in~(?:\w+~)?tests|(?:when|before|after)~\w+ing|on~\w+days)"

# The rest of a sentence that names no particular thing, and so is about a class of them.
_GENERIC = rf"(?!.*\b(?:{_PARTICULAR}|here|now|just|my|first)\b)"
_DONT = r"""(?: don'?t | do~not | you~(?:must|should)(?:~not|n'?t) | i~don'?t~want~you~to )"""
_INSTEAD = "(?:not|instead~of|rather~than)"
_EDIT = "(?:edit|change|modify|touch)"
_ADVICE = rf"(?:always|never|only|use|prefer|avoid|keep|write|{_DONT})~"
_TASK = rf"""(?: add|build|create|fix|implement|write|make|refactor|update|change|remove|delete|rename
    | open|finish|review|investigate|look~at )~(?:an?|{_PARTICULAR}|me)\b"""

SAYS = r"(?:says?|said|wrote|writes|claims?|suggest(?:s|ed)?|recommends?|replied|told[ ]me)"
"""How somebody else's words are reported."""

HENCEFORTH = Wording(_HENCEFORTH)

FILLER = Wording(rf"""
    (?: (?: also|and|but|so|oh|ok(?:ay)?|hey|please|pls|just(?!~so)|again|plus|well|yes|yeah|claude )\b
        (?:{_PAUSE}|~)
      | (?: thanks|thank~you|great|good|cool|perfect|nice|sorry|wait|ugh|hmm+|important|note
          | one~\w+~thing | i~told~you | how~many~times~[^,?]{{1,30}} ) (?:{_PAUSE}|\?~?)
      | (?!can~you~(?:always|never)) (?:can|could|would)~you~(?:please~)?
        (?=always|never|remember~that|.*from~now~on)
    )""")

REMEMBER = Wording(rf"""
    (?: (?:always~)?remember (?:~this|~these(?:~\w+)?(?=:))? (?:~for~(?:later|next~time|the~future))?
        (?: ~that\b:?~ | {_PAUSE} | ~(?=(?:i|we|{EVERY_PROJECT})\b) | ~to~(?=always|never)
          # With no verb of its own, "the file I showed you" is to be recalled, not recorded.
          | ~(?=(?:our|my|the)~(?![^,]*\b(?:i|we|you|that|from|wh\w+)\b)(?:[^\s,]+~){{1,5}}(?:are|\w+s)~) )
      | (?: (?:keep|bear)~in~mind | don'?t~forget | (?:save|add)~(?:this~)?to~(?:your~)?memory )
        (?:~that~|{_PAUSE}|~(?=(?:i|we|our)\b))
      | (?:note~)?for~(?:the~future|future~reference|next~time) (?:{_PAUSE}|~)
      | (?:preference|decision):~
      | recuerda~que~ | merke?~dir[:,]~ | (?:souviens-toi|retiens)~que~
      | 请?记住[：:，,]~? | 覚えておいて(?:ください)?[：:、]~?
    )""")

# Whatever follows one of these is a rule, however it is worded. Plain "rules" may be those of a game.
RULES_AHEAD = Wording(rf"""
      {_HENCEFORTH} (?:,?~please)? :$
    | (?:here~are~)? (?:(?:a|one|few|some|two|more|my|our)~){{0,2}}
      (?: (?:new|general|ground|house|project|team)~ | (?<=my~) | (?<=our~)
        | (?!\w+s:) )
      (?:rules?|conventions?|policy|preferences) (?:~(?:for|in)~{_PLACE}|~{_HENCEFORTH})? (?::~|:$|~[-—–]~)
""")

REMEMBER_AFTER = Wording(r"(?:,|~[-—–])~(?:so~|please~)?(?:remember~(?:that|this)|keep~that~in~mind)[.!]*$")

# These announce a fact, which may or may not outlive the task.
INFORMING = Wording(rf"""
    (?: (?: (?:no~){{0,3}}no+|nope|correction|reminder | (?:that(?:'?s|~is)~)?(?:wrong|not~right|outdated) )
        (?:{_PAUSE}|$)
      | no~(?=(?:we|our|the)\b)
      | (?: actually|fyi|btw|by~the~way|heads[ -]up|to~be~clear|note~that ) (?:{_PAUSE}|~)
    )""")

EXPLICIT_RULE = Wording(rf"""
      {_HENCEFORTH} [,:]?~ (?:please~)?
      (?: (?:always~|never~)?{_ORDER}
        | (?:i~want|i'd~like|we(?:'ll|~will|'re)?|you|all|every|no|when(?:ever)?|if)\b
        | .{{1,60}}~(?:should|must|go(?:es)?)\b )
    | (?:{_ORDER}|always|never|we|i~want|i'd~like|all) .* (?<!~and)(?<!~but)(?<!,)
      ~(?:from~now~on|going~forward)\b
    | in~(?:the~)?future,?~(?:please~)?(?:always~|never~)?{_ORDER}
    | (?=.*\b{EVERY_PROJECT}) (?:(?:{_HENCEFORTH},?~)?{EVERY_PROJECT}[,:]?~(?:please~)?)?
      (?:(?:i|we)~)? (?:{_ADVICE}|want~)
    | 从现在(?:开始|起) | (?:以后|今后)[，,]?(?:请|都|一律|不要|别|统一) | 今後は | これからは
    | a~partir~de~ahora | ab~(?:jetzt|sofort) | désormais | à~partir~de~maintenant
""")

RULE = Wording(rf"""
      (?: make~sure~(?:you~|to~|we~)? | i(?:~want|~need|'d~like)~you~to~
        | (?:you|we)~(?:should|must|need~to|have~to)~ | let'?s~
        | (?:when|if|before|after|for|in|on)~(?!the~(?!(?:\w+~)?(?:{_SETTING}|build)))
          [^,]{{3,80}},~(?:please~)?
        | (?:in|for|under)~\S+[./]\S*~ )?
      (?:always|never(?:~ever)?|{_DONT}~ever)~{_ORDER}
    | we~(?:always|never)~(?!get|see|hit|have|end|seem|need|run~into){_ORDER}
    | (?:whenever|(?:every|each|any|next)~?time)~you~(?!are|get|want|like|can|have~a)
      [^,]{{3,100}} (?: ,~(?:please~|always~)?{_ORDER} | ~(?:run|update|add)~ )
    | (?:next~time|by~default|in~general),?~(?:please~)?{_ORDER}
    | {_DONT}~{_EDIT}~(?!it~|this~|that~)(?:\S+~){{1,4}}(?:by~hand|manually|directly)\W*$
    | only~use~{_TOOL} | (?:only~)?use~(?!the~|an?~)[^,]{{2,60}},~never~
    | (?!when|if|once|while)(?:\S+~){{1,5}}(?:is|are)~[^,;]{{3,60}},~(?:so~)?never~{_ORDER}
    | (?:{_DONT}~\w+|avoid|use)~{_GENERIC}.*~(?:in|to|on|for|from)~{_RECURRING}
    | (?:keep|write)~{_GENERIC}{_RECURRING}~
    | {_DONT}~{_GENERIC}.+~without~(?:asking|my~)
    | stop~(?:adding|using|putting|writing)~{_GENERIC}
    | {_DONT}~(?!\w+~the~).*\b(?:any~?more|ever)\b
    | {_DONT}~(?:commit|push|force[ -]push)~(?:directly~)?(?:to|on)~(?:main|master)\b
    | {_DONT}~use~{_TOOL} | use~(?:\S+~){{1,2}}{_INSTEAD}~{_TOOL}
    | {_ADVICE} .* \b(?:(?:in|for|across)~{_PLACE}|by~default)\b
    | (?:in|for|on)~{_PLACE},?~ (?:we~(?!have~|need|are~\w+ing|should|could|want)|all~|{_ADVICE})
    | (?:all|every)~(?:new~\w+|commits?|prs?|migrations?)\b.{{0,40}}~(?:must|should|needs?)~
    | (?!the~|it~|this~|that~|they~|.*~(?:we|you|i|it)~(?:must|should))
      (?:[\w-]+~){{1,3}}(?:must|should)~(?:always|never)~
    | 永远不要 | 请?始终(?:使用|用)
    | nunca~(?:uses?|hagas)\b | (?=(?:\w+~)?si?empre~)(?:si?empre~)?(?:us[ae]|escribe|responde)~
    | (?:verwende|benutze|antworte)~(?:bitte~)?(?:immer|nie(?:mals)?)\b
    | (?:n')?(?:utilise|réponds)~(?:toujours|jamais)
""")

# A rule that is taken back for every time, which a go-ahead for the task in hand is not.
LIFTED = Wording(rf"""
      (?=.*\b(?:{_OCCASION}|use~{_TOOL}|{_RECURRING}|{_HENCEFORTH}))
      (?=.*\b(?:now|again|no~longer|any~?more|forward)\b)
      (?: you~(?:can|may)~(?!see) | it(?:'s|~is)~(?:now~)?(?:fine|ok(?:ay)?)~to~
        | (?:you|we)~(?:no~longer|don'?t)~(?:need|have)~to~ )
    | (?!the~|my~)(?:\S+~){{1,5}}(?:is|are)~allowed~(?:now|again)\W*$
""")

# Said by themselves these are rules. Beside a request, they are more likely its terms.
GENERAL_ORDER = Wording(rf"""
      (?:{_DONT}~(?:use|commit|hard-?code|mock|log)|avoid~using)~{_GENERIC}
      (?!(?:any|other|more|tools|changes)\b) (?:[\w.-]+~){{0,2}}[\w.-]+[^\Wsu]s (?:\W*$|~(?:in|when)~)
    | {_DONT}~{_GENERIC}.+~{_OCCASION}\b
    | (?:you~must~)?ask~(?:me~)?before~{_GENERIC}(?!(?:you~)?(?:mak|proceed|continu|start|do|chang))
    | (?:when|before|after)~
      (?: you~(?:add|{_EDIT})~(?:an?|any|new)~ | you~(?:commit|push)(?=,)
        | (?:writing|adding)~(?!the~|this~|that~|it\b) )
      [^,]{{0,60}},~(?:also~|please~)?{_ORDER}
""")

REQUEST = Wording(rf"""
    {_TASK} | {_ORDER}~it\b | (?:can|could|would)~you~ | (?:help~me|i~need~(?:an?|you~to)|let'?s)~""")

# A job to do once, though it is listed among things to remember.
CHORE = Wording(rf"(?=\w+~the~){_TASK}(?!.*\b(?:every|each|any|before|after|when\w*|if|with|in|for)\b)")

PREFERENCE = Wording(rf"""
      (?:i|we)~(?:\w+ly~|much~|always~)?prefer~
      (?! (?:the|your)~(?!.*\b(?:style|over)\b) | not~to~\w+\W*$
        | to~(?:wait|see|start|skip|leave|try)\b )
    | prefer~.+~(?:over|to)~
    | i~(?:always|never)~(?:want|use|like)~
    | i~(?:really~)?(?:like|hate|don'?t~like)~
      (?!(?:{_PARTICULAR}|how|wh(?:at|ere|en)|your|an?|both|all|being)\b)
    | my~prefer\w+~(?:\w+~){{0,2}}is~
""")

# "The short title" picks one of the things on show. "The Postgres driver" is a choice for the project.
_NOT_A_PICK = rf"(?!(?:the|your|my)~(?!.*(?:{_SETTING}|{_TOOL}|\b(?-i:[A-Z]))))"

DECISION = Wording(rf"""
      (?:we|i|the~team)(?:'ve|~have|~has)?~(?:\w+ly~)?
      (?: (?:decided|agreed)~
          (?: on~{_NOT_A_PICK} | against~ | that~
            | (?:not~)?to~(?!wait|try|skip|do~|go~ahead|(?:go~with|use)~(?!{_NOT_A_PICK})) )
        | (?:settled|standardi[sz]ed)~on~
        | (?:chosen?|picked|went~with)~.+~(?:over|for|as|because|instead)\b )
    | (?:we|i)(?:'ve|~have)?~(?:just~|\w+ly~)?
      (?: (?:switched|migrated)\b(?!.*\b(?:branch|tab|window|back)\b).*~(?:to|from)~(?!the~|an?~)
        | (?<!i~)(?=.*(?:{_SETTING}|{_TOOL}|~(?-i:[A-Z])))
          (?:moved(?!~on)|upgraded)\b.*~(?:to|from)~ )
    | (?:the|our)~(?:\w+~){{0,2}}{_SETTING}~(?:has~|was~)?(?:moved|changed)~(?:to|from)~
    | we(?:'re|~are)~(?:going~with|sticking~with|(?:switching|moving)~(?:from|to))~{_NOT_A_PICK}
    | let'?s~(?:go|stick)~with~.+~(?:for|as)~(?:the|our|all)~
""")

# "We use the fast preset" and "we use ^ to mean control" only explain the code at hand.
PRACTICE = Wording(rf"""
      (?!we~use~(?:the~(?-i:[a-z]+|X+)~\w+\W*$|\W+~))
      (?:we|(?:our|my|the)~team)~(?:(?:only|now|usually|don'?t|do~not|no~longer)~)?{_HABIT}~
    | we(?:'re|~are)~(?:using|on)~.*\b(?:now|not)\b
    | our~(?:\w+~){{0,2}}(?:convention|policy|rule)~is~
    | {_PLACE}~(?:only~)?(?:uses|requires|targets)~
""")

# How things are set up, as opposed to how they are behaving just now.
SETUP = Wording(rf"""
    (?=.*(?:{_SETTING}|~not~{_TOOL}))
    (?!(?:i|you|there|what|let|let's|can|please)\b) (?:\S+~){{1,6}}?
    (?: (?:is|are)~(?:now~|actually~)?
        (?:(?:on|at|in|under|called)~(?!an?~)|[\d`]|(?-i:[A-Z])|\S+[./_]\w)
      | (?:is|are)~\S+,?~not~
      | (?:lives?|runs?|listens?|goes|go)~(?:on|in|at|under)~
      | (?:uses?|requires?)~ )
""")

# "No, use pnpm, not npm" names a tool; "No, use a loop instead" is about the code at hand.
CORRECTED_TOOL = Wording(rf"use~(?!an?~|the~|\d)\S+,?~{_INSTEAD}~(?!an?~|the~)\S+")

PASSING = Wording(rf"""
    \b(?: for~now|right~now|yet|today|tonight|tomorrow|at~the~moment|this~time|temporarily|just~this~once
        | during~(?:the|this) | while~(?:you|we|i) | until~(?:i|we|the|it|this|that)
        | for~the~(?:demo|refactor|rest~of|moment|time~being) | (?:this|next)~(?:week|sprint|afternoon)
        | \d~?[ap]m | to~(?!to)\w+day | still~(?:have|need)~to | above|below|line~\d+
        | (?:this|that)~(?:task|pr|ticket|session|chat|conversation|change|function|method|file|test|case
                          |one|run|commit|step|bug|error|fix|page|component|script|review|refactor|branch)
        | (?:is|are)~(?:still~)?(?:failing|broken|down|wrong|stuck|red|green|missing)
        | the~(?:error|bug|problem|issue)~is
    )\b
    | ^{_ADVICE}use~(?!{_TOOL}).*~here\W*$""")

# The telling of what just happened. It rules out a statement, but an instruction may use these words.
STORY = Wording(r"""
    \b(?: (?:but|and|then)~(?:now~|then~)?(?:it|nothing|now)~(?!runs|works~well|is~(?:on|in|at)\b)
      | but~\w+~\w+s\b
        | your|wrong|already|the~other | in~\w+~(?:files|places)
        | (?:just|to)~\w+~it | it~back | and~then
        | still|later|earlier|fails?|failed|crash(?:es|ed)?|broke|happened|didn'?t|doesn'?t~work|try )\b""")

DOUBTFUL = Wording(r"""
    \b(?: maybe|perhaps|might|probably|i~think|i~guess|i~wonder|not~sure|what~if|suppose
        | kidding|jk|lol )\b | [吗呢]\W*$ | か\W*$""")

# A doubt that comes after the claim takes it back.
TAKEN_BACK = Wording(r"\b(?: or~(?:so|not\W*$) | (?:i|we)~(?:thought|think|guess)\W*$ | supposedly )")

# How the thing being built should behave, which the code will record.
FEATURE = Wording(r"""
      \b(?:when(?:ever)?|if|after|once|every~time)~(?:(?:the|an?)~)?(?:user|customer|player)s?~
    | \b(?<!you~)(?:should|must)~(?:always~|never~)?(?:say|display|redirect|return|show|open)\b
""")

# The sentence leans on something said before it.
DEPENDENT = Wording(rf"""
      (?:{_HENCEFORTH},?~)? (?:it(?!(?:'s|~is)~(?:now~)?(?:fine|ok(?:ay)?)~to~)
        | its|they|that|those|these|he|she | (?!{_PLACE})this(?!~app|~service))\b
    | (?: (?:always|never|ever|don'?t|stop|to|we|i|you|please|on|time|future|forward|not|should|must)
      ,?~){{1,5}}
      (?: from~now~on,?~ )? (?:(?:go|going|went|settled|decided)~(?=with|on))? [\w-]+~
      (?:it|them|that(?=\W*$|~(?:way|one|again|from|in|for|instead|any))|those|these|so
        | (?!{_PLACE})this)\b
    | (?:{_HENCEFORTH},?~)? (?:tell|ask|remind|instruct)~(?:(?-i:it)|him|her|them)\b
    | .*\b(?: (?:that|this|the~same)~(?:way|approach|pattern|format|style)\b(?!,?~(?:we|you|it|the)\b)
            | like~(?:this|that) | (?:do|doing)~(?:this|that|it|the~same)\b | option~\w\b
            | the~(?:first|second|third|last|other|old|new)~(?:one|option|version|approach)
            | the~(?:former|latter) )
""")

# After these, a bare "always" or "never" describes the thing being built or the part being played.
BRIEF = Wording(rf"""
      (?:pretend|imagine|act~as|role-?play|you(?:~are|'re)~(?:an?|the)|your~(?:task|job)~is)\b
    | it~(?:should|must|needs~to)~ | (?:for|in|during)~this~(?:task|pr|session|review|exercise)\b
    | {_DONT}~{_EDIT}~any
    | (?:summari[sz]e|translate|proofread)\b | (?:the~)?(?:spec|requirements)\b
    | \w+~(?:me~)?an?~(?:\w+~)?(?:function|script|prompt|bot)\b
""")

# An order for some text: "generate 3 slogans". What comes straight after it says what that must be like.
COMMISSION = Wording(
    r"(?:(?:can|could)~you~)?(?:generate|draft|write|suggest|give)~(?:me~)?(?:an?|some|\d+)~"
)

# No single task owns these, so a rule about one of them outlives the request beside it.
WAY_OF_WORKING = Wording(rf"\b(?:commit|push|{_RECURRING}|{_TOOL}|{_PLACE})")

REASON = Wording(r"""
      (?:because|otherwise|that~way|last~time|reason:|why:)
    | (?:it|they|that)~(?:break|cause|contain|make|get|leak|broke)s?~
    | (?:it's|it~is|they're|they~are)~(?:too|much|\w+e[rd])\b
""")

REQUEST_TAIL = Wording(rf"""
    ~so~(?:please~)?{_TASK}.* |
    (?:[,;]|~[-—–])~(?:so~|and~)?
    (?: (?:can|could|would)~you
      | (?:now~|please~)?(?:fix|redo|revert|try~again|(?:change|update|rewrite|remove)~(?:it|that|this|them))
      | (?<=so~)(?:please~)?(?!(?!use~it|use~that){_ADVICE}|make~sure){_ORDER} )\b.*
""")

# With no "so" to mark it, a request is told from the end of a rule by the statement before it.
STATEMENT_THEN_TASK = Wording(rf"(?:we|our|i)~(?!always|never)[^,]+(?=,~(?:please~)?{_TASK})")

# Where a lasting clause can follow a one-off request in the same sentence.
CLAUSE_BREAK = Wording(rf"""
    (?: ;~ | ~[-—–]~ | —
      | (?:,~|,?~(?:and|but)~) (?=(?:also~|please~)?(?:{_HENCEFORTH}|remember(?:~that|:)))
      | ,~(?:and|but)~(?=(?:please~)?(?:always|never)~)
      | ,~(?=we~(?:use|always|never|don'?t~use)~|i~prefer~) )
""")

# What follows these in the same sentence is a condition's result, or somebody else's words.
NOT_ASSERTED = Wording(rf"\b(?:if|unless|whether|thinks?|{SAYS})\b")
