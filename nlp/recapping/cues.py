"""The English that marks a turn in a plot, and that which marks talk about the game."""

from nlp.recapping.tidying import pattern

_GOES = (
    r"(?:make|makes|made|making|find|finding) (?:\w+ )?way|arriv\w+|head(?:s|ed)? (?:back|to|out|off)|return(?:s|"
    r"ed)? to"
)

ARRIVAL = pattern(
    rf"\b(?:{_GOES}|enter(?:s|ed)?|reach(?:es|ed)? the|(?:are|is) (?:brought|led|taken)|set (?:off|out|sail))\b"
)
SITES = (
    r"docks|harbou?r|market|temple|shrine|castle|palace|prison|jail|stockade|barracks|library|graveyard|cemetery|"
    r"crypt|cave|mines?|ruins|sewers?|tower|manor|mill|farm|village|forest|swamp|\p{Ll}+['’]s (?:house|home|shop)"
)
ESCORT = pattern(r"\b(?:escort|lead|bring|take|march)s? you\b")
DEATH = pattern(
    r"\b(?:die[sd](?! down| out)|dead|kill(?:s|ed|ing)|slain|slays?|murder(?:s|ed)|lifeless|unconscious|destroy(?:s|"
    r"ed)|"
    r"(?:in)?to (?:ash|dust)|comes to rest|goes limp|"
    r"corpses?|motionless|no longer moving|(?:falls?|crumples?|slumps?|collapses?) (?:\w+ )?(?:to|"
    r"onto) the (?:ground|floor))\b"
)
UPHEAVAL = pattern(
    r"\b(?:arrest\w*|shackle\w*|manacle\w*|imprison\w*|captur\w+|escap(?:es|ed|ing)|fle(?:es?|d|eing)|vanish(?:es|ed)|"
    r"transform(?:s|ed|ing)?|mutat\w+|ambush\w*|betray\w*|surrender\w*|explo(?:des?|sion)|rescu\w+|"
    r"kidnap\w*|stole|steals|confess\w*|reveal(?:s|ed)|discover(?:s|ed)|released|screams|chaos breaks|"
    r"curse[ds]|poisoned|burn(?:s|ed|t) down|attacks|defeat\w*|freed|lets? \w+ go|lash(?:es)? out)\b"
)
TERMS = pattern(
    r"\b(?:reward|bounty|investigation|under arrest|guilty|innocen\w+|responsib\w+|sentenced?|trial|charges|"
    r"accus\w+|missing|"
    r"(?:not to|don't|do not|cannot|can't) leave|bring (?:me|us)|in (?:exchange|return)|i (?:need|want) you to|"
    r"hire|swear|promise|owe|free to go|gold (?:pieces )?(?:each|for|if))\b"
)
NEW_DAY = pattern(r"\b(?:(?:next|following) (?:morning|day)|morning comes|(?:days|weeks) (?:later|pass)|night falls)\b")
NEWCOMER = pattern(r"\b(?:named|known as|by the name|introduces?|name is|name's|welcome to)\b")
ENTRANCE = pattern(
    r"\b(?:m[ae]n|wom[ae]n|gentleman|lady|girl|boy|figures?|strangers?|creatures?|beasts?|riders?)\b[^.]{0,40}"
    r"\b(?:enters?|steps? (?:in|into|out)|walks? (?:in|up)|emerges?|appears?|approach(?:es)?)\b"
)
WEIGHTS = (
    (ENTRANCE, 2.0),
    (DEATH, 3.0),
    (UPHEAVAL, 2.5),
    (ARRIVAL, 2.0),
    (TERMS, 2.0),
    (NEW_DAY, 1.5),
    (NEWCOMER, 1.5),
)

LAST_BLOW = pattern(r"\b(?:how do you want to do this|(?:killing|final|finishing) blow|describe (?:the|your) kill)\b")
TABLE = pattern(
    r"\b(?:roll\w*|checks?|saving throws?|initiative|hit points?|points? of|damage|(?:dis)?advantage|d\d+|dice|"
    r"(?:bonus|your|an|its|his|her) action|reaction|(?:your|its|his|her|their) (?:turn|go)|spell slots?|modifier|"
    r"armou?r class|natural (?:\d+|one|twenty)|\d+ (?:feet|foot)|melee|cantrip|DC|NPCs?|players?|level|miniatures?|"
    r"describe your|mark off|go for it|your character|next week|episode|campaign|session|stream|sponsor\w*|podcast|"
    r"(?:a|the|"
    r"quick) break|tonight's|map|round)\b"
)
UNSURE = pattern(
    r"\b(?:if|maybe|might|probably|perhaps|would|could|whether|seems?|looks? like|not|no|nothing|never|\w+n['’]t|"
    r"tr(?:y|ies|ying)|going to|about to|whatever|something|anything|stuff)\b"
)
SCENERY = pattern(
    r"\b(?:glanc\w+|look(?:s|ing)?|eyes?|smell\w*|sounds?|light|wood(?:en)?|walls?|feet|hair|smil\w+|grin\w*|"
    r"nods?|slowly|slightly|bits?|various|side|music|applause|audience|generally|often)\b"
)
OPENS = pattern(r"\b(?:we|(?:our|this|the) (?:story|tale|adventure)) (?:begins?|opens?|starts?) (?:in|at|on|with)\b")
SELF = pattern(r"\b(?:I|me|my|we|us|our|let's)\b")
# It leans on the sentence before.
LEANING = pattern(r"^(?:he|she|it|they|his|her|its|their|that|this|these|those|one|the other|there)\b")
