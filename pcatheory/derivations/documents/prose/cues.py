"""Whether the words before a formula assume it or claim it, and for how long an assumption holds."""

import re
from typing import Literal

from pcatheory.derivations.documents.facts import Lifetime

Mood = Literal["assumes", "attaches", "concludes", "explains", "reasons", "doubts", "states"]

_OPENS = (
    r"let(?! us|'s)|letting|suppos\w+|assum\w+|defin(?:e|es|ed|ing|ition)|denot\w+|fix|pick|choos\w+|chosen"
    r"|consider|given|introduc\w+|call|called|say|said|impos\w+|requir\w+|constrain\w*|restrict\w*|insist"
    r"|model|seek|look for|throughout|write|writing|written|put|putting|set|setting|take|taking|taken"
    r"|normali[sz]\w+|determined|characteri[sz]ed|treat|regard"
)
_CONDITIONS = r"if|when|whenever|provided|as long as|in (?:the )?(?:special )?case"
_CUES: dict[Mood, str] = {
    "doubts": (
        r"show|prove|verify that|check that|claim|whether|tempting|wrong|false|not(?! necessarily)|never"
        r"|(?:you|we) had|used to|would|instead of|rather than|some (?:authors|books|texts|people)"
        r"|conditional[^,;]{0,60} given|condition(?:ed|ing|al) on"
        r"|cannot|unless(?![a-z ]* otherwise)|in general|(?:only|precisely|exactly|just) (?:if|when)"
    ),
    "explains": r"so that|that is|meaning|means|in other words|equivalently|namely",
    "assumes": f"{_OPENS}|{_CONDITIONS}",
    "attaches": r"with(?! respect)|where|here|such that|subject to|satisf\w+|for|under|obey\w*|whose|over",
    "concludes": (
        r"then|so|hence|thus|therefore|consequently|gives?|giving|yields?|gets?|obtain\w*|finds?|follows"
        r"|becomes?|imply|implies|leaves|leads|shows|reduces|forces|see|conclude|arrive|⟹|⟺"
    ),
    "reasons": r"since|because|using|uses?|used|recall\w*|remember|note|notice|by|from|as",
}
_CUE = re.compile("|".join(rf"(?<!\w)(?P<{mood}>{cues})(?!\w)" for mood, cues in _CUES.items()))

_ARRANGED = r"(cho|pick|scal|normali|cent|sort|order)\w*"

# A display is assumed only if such words lead straight to it.
_ASSUMES = (
    r"(suppos|assum)\w+( that| now| also| further\w*| in addition| first| next| throughout| we have| only)*"
    r"|such that|subject to|provided( that)?|(?<!ly )(if|when)|whenever|let|define|defines N\d+"
    r"|(defined|determined|characteri[sz]ed) (as|by|through|via)"
    r"|(require|impose|imposing|demand|insist)( that| on)?"
    r"|(constraints?|assumptions?|hypothes[ie]s|defining \w+)( is| are| reads?| that)*"
)
# As in "by the assumption" and "the cost of the constraint is".
_ONLY_CITES = (
    r"(by|from|using|under) (the |our )?[a-z]+"
    r"|(of|to|for|on|in|with|without|\w+ing) (the|this|our|an?)( \w+){1,2} (is|are|reads?)"
)
# After these it is assumed if it is about a name that has only just been introduced.
_LINKS = (
    r"where|(?<!left )(?<!up )with|that is|meaning( that)?|means( that)?|in other words|namely"
    r"|so that|for which|(satisf|obey|verif|(?<!^)(?<!, )(?<!and )(?<!by )solv|fulfil)\w+( the( \w+){1,3})?"
    r"|(eigen\w+|normal|orthonormality|normali[sz]ation) (equation|problem|condition)s?( is| are| reads?)?"
)
STATIONARY = (
    r"(set|setting|put|putting|equate|equating)\b[^,;]{0,70}\b(to|at|equal) (zero|0|X\d+)"
    r"|(gradient|derivative)s?\b[^,;]{0,40}\b(vanish\w*|(is |be |are )?zero)"
    r"|at which [^,;]{0,30}\b(vanishes|is zero)"
    r"|vanishing (of the )?(gradient|derivative)|first order (optimality )?conditions?"
    r"|stationary points?|stationarity|critical points?|at (a|the) (minimum|maximum|optimum|m..imi[sz]er)"
)
RETRACTS = (
    r"no longer|(drop|dropping|without|remove|relax)( \w+){0,3} (assum|hypothes|restrict|requir)\w+"
    r"|not assum\w+|general case|(back|return\w*) to( \w+){0,2} (general|arbitrary)|^in general"
)
_FOR_GOOD = r"throughout|rest of|henceforth|what follows"
_FOR_A_WHILE = (
    r"special case|(this|the next) (part|section|subsection|paragraph)|for (the|a) moment|for now"
    r"|temporar\w+|case \w+:|for example|as a check"
)


def has(text: str, words: str) -> re.Match[str] | None:
    """`words` is a pattern, which must match whole words."""
    return re.search(rf"(?<![\w-])(?:{words})(?!\w)", text)


def ends_with(text: str, words: str) -> re.Match[str] | None:
    return re.search(rf"(?<!\w)(?:{words})\W*$", text)


def mood(before: str) -> Mood:
    """Of what follows these words. The last cue decides, but "with" or "by" does not undo an assumption."""
    found: Mood = "states"
    for cue in _CUE.finditer(before):
        new = next(each for each in _CUES if cue[each])
        earlier = before[: cue.start()]
        is_spelled_out = cue[0] == "so" and found == "assumes" and ends_with(earlier, _ARRANGED)
        if is_spelled_out or (cue[0] == "so that" and has(earlier, _ARRANGED)):
            found = "assumes"
        elif found == "doubts" and has(cue[0], r"write|put|set|take|say|assume|that is"):
            continue
        elif not (found in ("assumes", "attaches") and (new == "attaches" or cue[0] in ("by", "as", "from"))):
            found = new
    return found


def display_mood(before: str) -> Mood:
    """It "assumes", "explains" or "concludes"."""
    if ends_with(before, _ASSUMES) and not ends_with(before, _ONLY_CITES):
        return "assumes"
    is_general = ends_with(before, r"(any|every|all) [^,]*(satisfies|obeys)")
    is_claimed = is_general or has(
        before, f"{_CUES['doubts']}|then|hence|thus|therefore|gives|yields|follows"
    )
    return "explains" if ends_with(before, _LINKS) and not is_claimed else "concludes"


def lifetime(before: str, sentence: str) -> Lifetime:
    """Of what is assumed about names that are known already."""
    cues = re.findall(rf"\b(?:{_OPENS}|{_CONDITIONS}|for)\b", before)
    if sentence.startswith("with equality"):
        return "sentence"
    if part := has(sentence, r"(?:throughout|rest of) (?:this|the) (paragraph|(?:sub)?section)"):
        return "paragraph" if part[1] == "paragraph" else "section"
    if has(sentence, _FOR_GOOD):
        return "document"
    if cues and re.fullmatch(f"{_CONDITIONS}|for", cues[-1]):
        return "paragraph"
    return "section" if has(sentence, _FOR_A_WHILE) else "document"
