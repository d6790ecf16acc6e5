"""Whether the words before a formula assume it or claim it. The last cue before it decides."""

import re
from typing import Literal

from pcatheory.derivations.documents.facts import Lifetime

Mood = Literal["assumes", "attaches", "concludes", "explains", "gives a reason", "doubts", "states"]

_OPENS = (
    r"let(?! us|'s)|letting|suppos\w+|assum\w+|defin(e|es|ed|ing|ition)|denot\w+|fix|pick|choos\w+|chosen|consider|given"
    r"|introduc\w+|call(ed)?|say|said|impos\w+|requir\w+|constrain\w*|restrict\w*|insist|model\w*|seek|look for"
    r"|throughout|write|writing|written|put|putting|set|setting|take|taking|taken|normaliz\w+|normalis\w+"
)
_CONDITIONS = r"if|when(ever)?|provided|as long as|in (the )?(special )?case"
_CUES: dict[Mood, str] = {
    "doubts": r"show|prove|verify|check|claim|whether|tempting|wrong|false|not(?! necessarily)|never|cannot|unless|in general",
    "explains": r"so that|that is|meaning|means|in other words|equivalently|namely",
    "assumes": f"{_OPENS}|{_CONDITIONS}",
    "attaches": r"with(?! respect)|where|here|such that|subject to|satisf\w+|for|under|obey\w*|whose|over",
    "concludes": (
        r"then|so|hence|thus|therefore|consequently|gives?|giving|yields?|gets?|obtain\w*|finds?|follows|becomes?"
        r"|impl(y|ies)|leaves|leads|shows|reduces|forces|see|conclude|arrive|⟹|⟺"
    ),
    "gives a reason": r"since|because|using|uses?|used|recall\w*|remember|note|notice|by|from|as",
}
_CUE = re.compile(
    "|".join(
        rf"((?<!\w)(?:{cue})(?!\w))" for cue in (re.sub(r"\((?!\?)", "(?:", each) for each in _CUES.values())
    )
)
# These lead straight to a display.
_ASSUMES_DISPLAY = (
    r"\b((suppos|assum)\w+( (that|now|also|further(more)?|in addition|first|next|throughout|we have|as usual|instead|only))*"
    r"|such that|subject to|provided( that)?|if|when(ever)?|for which|let|define|defined (as|by|through|via)"
    r"|(requir|impos|demand|insist)\w+( that| on)?|constraints?( is| are| reads?)?"
    r"|(assumptions?|hypothes[ie]s|requirement)( is| are| that)*|defining (property|relation|condition|equation)( is| that)*)\W*$"
)
_MAY_ASSUME_DISPLAY = (
    r"\b(where|with|that is|meaning|means|in other words|namely|so that|satisf\w+|obey\w*|preserv\w+|solv\w+|conditions?"
    r"|eigen\w+|orthonormal\w*|normali[sz]\w+|model|propert(y|ies)|invarian\w+|relation)\b"
)
STATIONARY = re.compile(
    r"\b(set|setting|put|putting|equat(e|ing))\b[^,;]{0,70}\b(to|at|equal) (zero|0|X\d+)\b|\b(gradient|derivative)s?\b[^,;]{0,40}"
    r"\b(vanish|(is|be|are) zero)|\bvanishing (of the )?(gradient|derivative)|\bfirst order (optimality )?conditions?\b"
    r"|\bstationar(y point|ity)|\bcritical point|\bat (a|the) (minimum|maximum|optimum|minimi[sz]er|maximi[sz]er)"
)
RETRACTS = re.compile(
    r"\b(no longer|drop\w*|without (the |this |that )?assum|not assum|general case|(back|return\w*) to)|^in general"
)


def mood(before: str) -> Mood:
    """Of what follows these words. A weak cue, such as "with", does not undo an assumption."""
    found: Mood = "states"
    for cue in _CUE.finditer(before):
        new = list(_CUES)[(cue.lastindex or 1) - 1]
        is_weak = cue[0] in ("by", "as", "from") and found in ("assumes", "attaches")
        is_chosen = cue[0] == "so that" and re.search(
            r"\b(cho|pick|scal|normali|cent|sort|order|arrang)", before[: cue.start()]
        )
        if not is_weak and not (new == "attaches" and found == "assumes"):
            found = "assumes" if is_chosen else new
    return found


def of_display(before: str) -> Mood:
    """It "assumes" or "concludes". It "explains" if it is a hypothesis only for names that nothing yet limits."""
    clause = before.rpartition(";")[2]
    if re.search(_ASSUMES_DISPLAY, clause) and not re.search(
        r"only (if|when)\W*$|\b(by|from|using) (the |our )?\w+\W*$", clause
    ):
        return "assumes"
    is_linked = re.search(_MAY_ASSUME_DISPLAY, " ".join(clause.split()[-9:]))
    if (
        is_linked
        and mood(clause) == "assumes"
        and re.search(r"\b(satisf\w+|obey\w*|with|so that)\W*$", clause)
    ):
        return "assumes"
    is_general = re.search(r"\b(any|every|all) [^,]*(satisf|obey)\w+\W*$", clause)
    return (
        "explains"
        if is_linked and not is_general and mood(clause) not in ("concludes", "doubts")
        else "concludes"
    )


def lifetime(before: str, text: str) -> Lifetime:
    """Of what is assumed about names that are already in use."""
    cues = [each[0] for each in re.finditer(rf"\b({_OPENS}|{_CONDITIONS}|for)\b", before)]
    if re.search(r"from (now|here) on|throughout|rest of|henceforth|what follows", text):
        return "document"
    if cues and re.fullmatch(f"{_CONDITIONS}|for", cues[-1]):
        return "paragraph"
    if re.search(
        r"special case|(this|the next) (part|section|subsection|paragraph)|for (the|a) moment|for now|temporar|\bcase \w+:|for example|as a check",
        text,
    ):
        return "section"
    return "document"
