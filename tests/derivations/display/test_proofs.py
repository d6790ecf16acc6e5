"""What a printed proof says is true, and is what a teacher would write."""

import re
from contextlib import suppress
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

from pcatheory import PCAError, derivations
from pcatheory.derivations import limits
from pcatheory.derivations.display import proof_of
from pcatheory.derivations.display.argument.lines import lines_up_to
from pcatheory.derivations.display.argument.outline import Outline
from pcatheory.derivations.display.argument.shortcuts import ReadersRing
from pcatheory.derivations.display.formulas.symbols import Symbols
from pcatheory.derivations.display.narration import Narration
from pcatheory.derivations.display.reasons import law_of
from pcatheory.derivations.display.typeset import GLUE, TooLongError, words
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.rules import RULES
from pcatheory.derivations.notation import read_claims
from pcatheory.derivations.proofs import prove
from pcatheory.derivations.terms.operations import total

HERE = Path(__file__).parent
SAMPLES = (HERE / "samples.txt").read_text(encoding="utf-8").split("\n\n")[1:]
OTHERS = (HERE.parent / "proved.txt").read_text(encoding="utf-8").split("\n\n")[1:]
OTHERS += derivations.examples().values()
BOTH = [pytest.param(SAMPLES, id="samples"), pytest.param(OTHERS, id="others", marks=pytest.mark.slow)]


@cache
def theorems(text):
    found = []
    for claim in read_claims(text):
        if theorem := prove(claim, found):
            found.append(theorem)
    return found


def new_ring():
    return ReadersRing(limits.Budget(limits.KERNEL_WORK))


def last_proof(text):
    return proof_of(theorems(text)[-1])


def proof_ending(step):
    [theorem] = (
        each for text in SAMPLES if step in text for each in theorems(text) if each.claim.text == step
    )
    return proof_of(theorem)


@pytest.mark.parametrize("texts", BOTH)
def test_parts_add_up_and_chains_lead_from_left_to_right(texts):
    for theorem in (each for text in texts for each in theorems(text)):
        expand = new_ring().expand
        for line in lines_up_to(Outline(theorem, new_ring()).last):
            if line.parts is not None:
                rest = total([line.statement.difference, *(-part.term for part in line.parts)])
                assert not expand(rest).terms
            if line.chain:
                ends = [line.chain[0].term, line.chain[-1].term, line.statement.left, line.statement.right]
                assert list(map(expand, ends[:2])) == list(map(expand, ends[2:]))
                assert {each for link in line.chain for each in link.cites} <= set(line.cites)


def printed_sums(theorem):
    """Each sum that the proof shows, as an equation in the notation."""
    ring, symbols = new_ring(), Symbols({"I", *theorem.claim.dimensions})
    rows = Narration(theorem.claim, Outline(theorem, ring).last, ring, symbols).rows
    starts = [place for place, row in enumerate(rows) if row.label or not row.depth]
    for start, end in pairwise([*starts, len(rows)]):
        statement, *parts = (row.body.text.replace(GLUE, " ") for row in rows[start:end])
        reason = rows[start].remark.text if rows[start].remark else ""
        if reason.endswith("equals:") and not re.search(r" for |\[\[", "".join([statement, *parts])):
            left, right = re.split(" (?:[=≥≤]|[<>]=) ", statement)
            first, second = (right, left) if reason.startswith("Right") else (left, right)
            yield f"{first} - ({second}) = {' '.join(parts)}".replace("[", "(").replace("]", ")")


@pytest.mark.parametrize("texts", BOTH)
def test_each_printed_sum_reads_back_as_an_identity(texts):
    """Some have what the notation lacks, such as adj or a letter for a long matrix."""
    results = {}
    for text in texts:
        declarations = "\n".join(line for line in text.splitlines() if line.startswith("let"))
        for theorem in theorems(text):
            with suppress(TooLongError):
                for equation in printed_sums(theorem):
                    with suppress(PCAError):
                        [claim] = read_claims(f"{declarations}\n{equation}")
                        results[equation] = not new_ring().expand(claim.relation.difference).terms
    # The reader takes ‖x‖² for xᵀx, where a proof may keep the two apart.
    assert [each for each, holds in results.items() if not holds and not re.search(r"‖\w‖[²⁻]", each)] == []
    assert sum(results.values()) >= len(texts)


def test_every_sample_is_proved():
    assert [len(theorems(text)) for text in SAMPLES] == [len(read_claims(text)) for text in SAMPLES]


def test_a_short_combination_is_shown_as_it_is():
    assert proof_ending("(a - b) u^T G v = 0").splitlines() == [
        "(1) S G v = b v               By the declaration of v.",
        "(2) S G u = a u               By the declaration of u.",
        "(3) (a - b) u^T G v = 0       Left minus right equals:",
        "        uᵀG [S G v − b v]     is 0 by (1)",
        "        − vᵀG [S G u − a u]   is 0 by (2)",
        "To multiply out, use: S and G are symmetric; a 1×1 product is a scalar, and is its own transpose.",
    ]


@pytest.mark.parametrize(
    ("step", "phrases"),
    [
        ("u^T G v = 0", ["Proved on line 5.", "a − b ≠ 0", "Assumed on line 6.", "A X B = 0, then X = 0."]),
        (
            "x = (A^T A)^-1 A^T b",
            ["rules of differentiation", "2 AᵀA x = 2 Aᵀb", "(AᵀA)⁻¹ occurs in the step"],
        ),
        ("(x^T y)^2 <= norm(x)^2 norm(y)^2", ["Right minus left equals:", "‖y xᵀ − x yᵀ‖²/2", "is ≥ 0"]),
        ("tr(W^T S W) <= tr(S)", ["tr((I − W Wᵀ) S (I − W Wᵀ)ᵀ)", "M S Mᴴ ≥ 0 if S ≥ 0"]),
        ("x^T x + x^T S x <= 0", [" = 0:\n    (", " ≠ 0:\n    (", "It holds in both cases", "‖x‖² = xᵀx"]),
        (
            "det(eye(m) + A B) = det(eye(n) + B A)",
            ["= det([[I, −B], [A, I]])", "blocks multiply as entries do"],
        ),
        ("S u_i = λ_i u_i", ["= U Λ Uᵀuᵢ", "= λᵢ uᵢ", "U is the matrix with the columns uᵢ."]),
        ("Cov(A x) = A Cov(x) A^T", ["multiply out to A E[x xᵀ] Aᵀ − A E[x] E[x]ᵀAᵀ.", "E is linear"]),
    ],
)
def test_a_proof_gives_its_reasons(step, phrases):
    proof = proof_ending(step)
    assert [each for each in [step, *phrases] if each not in proof] == []


def test_no_bookkeeping_shows_and_each_citation_points_up():
    for proof in (proof_of(each) for text in SAMPLES for each in theorems(text)):
        assert not re.search(r"#|\) (0 = 0|[1I] ≥ 0)|too long|\xa0", proof)
        seen = set()
        for row in proof.splitlines():
            label, rest = re.match(r" *(?:\((\d+)\) )?(.*)", row).groups()
            assert set(re.findall(r"(?:by|From|and|\),) \((\d+)\)", rest)) <= seen
            seen.add(label)


def test_sides_that_multiply_out_alike_are_shown_with_the_laws_that_it_takes():
    proof = last_proof("let A, B: matrix(m, n)\ntr(A^T (A + B)) = tr(B A^T) + norm(A)^2")
    assert "Both sides multiply out to tr(A Bᵀ) + tr(A Aᵀ)." in proof
    assert "tr(A B) = tr(B A)" in proof
    assert "use:" not in last_proof("let a, b: scalar\n(a + b)^2 = a^2 + 2 a b + b^2")


def test_what_is_too_long_to_read_is_counted():
    proof = last_proof("let A, B: matrix(n, n)\n(A + B)^7 = (B + A)^7")
    assert "the same 128 terms, too long to show" in proof


def test_a_proof_that_is_too_much_work_to_print_says_what_it_rests_on(monkeypatch):
    monkeypatch.setattr(limits, "DISPLAY_WORK", 0)
    proof = last_proof("let A, B: matrix(n, n)\nassume A B = eye(n)\nB A = eye(n)")
    assert "too long to show" in proof
    assert "It rests on line 2." in proof
    assert "If A B = I for square matrices, then B A = I." in proof


@pytest.mark.parametrize("rule", sorted(RULES))
def test_each_rule_has_wording_that_latex_can_set(rule):
    law = law_of(Inference(None, rule, (None,)))
    assert not law.startswith("By the rule")
    assert "[U+" not in words(law).latex


def test_definitions_that_double_again_and_again_are_summed_up():
    doublings = "".join(f"let C{k + 1} = C{k} + C{k}\n" for k in range(40))
    assert "too long to show" in last_proof(f"let C0: covariance(n)\n{doublings}tr(C40) >= 0")
