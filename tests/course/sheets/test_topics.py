"""Each topic's problems, judged from their statements alone."""

import hashlib
import json
import re
from collections import Counter

import numpy as np
import pytest
import sympy
from sympy import Matrix
from sympy.core.function import AppliedUndef

from pcatheory import Covariance, exact, hilbert
from pcatheory.course.sheets import feedback, pages
from pcatheory.course.sheets.edition import TOPICS, Sheet, problem
from pcatheory.course.sheets.problem import floats
from pcatheory.course.sheets.seeds import Draws
from pcatheory.explanation import plain
from pcatheory.explanation.document import Formula

each_topic = pytest.mark.parametrize("topic", TOPICS)
sweeps = pytest.mark.parametrize(
    "seeds", [range(3), pytest.param(range(3, 25), marks=pytest.mark.slow)], ids=["few", "many"]
)


def frame_of(topic, given):
    if topic == "polynomial-kernel":
        return hilbert.polynomial_pca(
            lambda s, t: Matrix([1, s]).dot(given["S"] * Matrix([1, t])), tuple(given["interval"])
        )
    form = given.get("G", "standardized" if topic == "standardization" else "euclidean")
    return exact.pca(Covariance(given["S"], given.get("m")), form)


def by_the_exact_layer(topic, given):
    if topic == "covariance":
        found = exact.covariance(given["X"])
        return {"mean": found.mean, "covariance": found.matrix}
    if topic == "signature":
        return {"signature": exact.signature(given["G"])}
    frame, x = frame_of(topic, given), [*given["x"]]
    (first, second, *_), matrix = frame.scores(x), given["S"]
    assert not frame.ties
    return {
        "eigenvalues": frame.eigenvalues,
        "first axis": frame.axes[:, 0],
        "eigenfunction": frame.axes[:, 0],
        "second axis": frame.axes[:, 1],
        "kernel": frame.axes[:, 1],
        "score": abs(first),
        "squared score": abs(first) ** 2,
        "time": second,
        "velocity": frame.velocity,
        "projection": frame.keep(1).project(x),
        "loss": sum(frame.variances[1:]),
        "share": frame.shares[0],
        "form": frame.form.matrix,
        "operator": exact.lower_index(frame.covariance, frame.form).matrix,
        "correlation": matrix[0, 1] / sympy.sqrt(matrix[0, 0] * matrix[1, 1]),
    }


@each_topic
@sweeps
def test_every_answer_is_that_of_the_exact_layer(topic, seeds):
    for seed in seeds:
        found = problem(str(seed), topic)
        expected = by_the_exact_layer(topic, found.given)
        for part in found.parts:
            answer = Matrix([*np.array(part.answer, object).flat])
            if part.name == "time-like vector":
                assert answer.dot(found.given["G"] * answer) < 0
                continue
            truth = Matrix([*np.array(expected[part.name], object).flat])
            difference = Matrix([answer.row_join(truth).det()]) if part.freedom == "scale" else answer - truth
            assert any(answer)
            assert difference.expand().is_zero_matrix, (seed, part.name)


def given_and_answers(seed, topic):
    found = problem(str(seed), topic)
    return found.given, [part.answer for part in found.parts]


@sweeps
def test_standardization_is_pca_of_the_correlation_matrix_in_the_original_units(seeds):
    for seed in seeds:
        given, (rho, eigenvalues, axis, reconstruction) = given_and_answers(seed, "standardization")
        scaling = sympy.diag(*map(sympy.sqrt, given["S"].diagonal()))
        correlations = scaling.inv() * given["S"] * scaling.inv()
        e = (scaling.inv() * axis).normalized()
        assert correlations == Matrix([[1, rho], [rho, 1]])
        assert [*eigenvalues] == sorted(correlations.eigenvals(), reverse=True)
        assert correlations * e == eigenvalues[0] * e
        assert reconstruction == scaling * e * e.dot(scaling.inv() * given["x"])


@sweeps
def test_the_observer_of_a_boost_finds_position_and_time_uncorrelated(seeds):
    for seed in seeds:
        given, (eigenvalues, beta, time) = given_and_answers(seed, "boost")
        lorentz = Matrix([[1, -beta], [-beta, 1]]) / sympy.sqrt(1 - beta**2)
        assert lorentz * given["S"] * lorentz.T == sympy.diag(eigenvalues[0], -eigenvalues[1])
        assert (lorentz * given["x"])[1] == time


@sweeps
def test_a_random_functions_answers_satisfy_the_integrals_as_printed(seeds):
    s, t = sympy.symbols("s t")
    for seed in seeds:
        found = problem(str(seed), "polynomial-kernel")
        formulas = [block for block in found.statement if isinstance(block, Formula)]
        product, operator = (piece for piece in formulas[-1].pieces if isinstance(piece, sympy.Integral))
        gram, eigenvalues, eigenfunction, projection = (part.answer for part in found.parts)
        basis = Matrix([1, t])
        kernel = basis.subs(t, s).dot(found.given["S"] * basis)
        function, residual = basis.dot(eigenfunction), basis.dot(found.given["x"] - projection)
        assert gram == Matrix([[evaluated(product, f=f, g=g) for g in basis] for f in basis])
        assert evaluated(operator, k=kernel, f=function) == eigenvalues[0] * function.subs(t, s)
        assert evaluated(product, f=function, g=residual) == 0


def evaluated(integral, **functions):
    calls = integral.atoms(AppliedUndef)
    return integral.subs({call: functions[call.name] for call in calls}).doit().expand()


@each_topic
def test_a_question_says_in_which_order_and_at_which_scale_or_sign_to_answer(topic):
    for part in problem("ada", topic).parts:
        question = plain.line(part.question)
        assert ("Any nonzero multiple" in question) == (part.freedom == "scale")
        assert ("Either sign" in question) == (part.freedom == "sign")
        assert part.name != "eigenvalues" or question.endswith(" first.")


@pytest.mark.parametrize("topic", ["covariance", "euclidean", "projection", "complex"])
def test_ordinary_pca_is_set_and_solved_without_a_form(topic):
    [found] = pages.record(Sheet.of("ada", [topic]), True)["problems"]
    texts = [found["statement"], found["solution"], *(part["question"] for part in found["parts"])]
    assert not re.search(r"\b(C|G|form|operator)\b", " ".join(texts))


def spelled(value, digits=None):
    numbers = floats(value).tolist()

    def text(entry):
        if isinstance(entry, list):
            return f"[{', '.join(map(text, entry))}]"
        return f"{entry.real:#.{digits}g} + {entry.imag:#.{digits}g}i"

    return text(numbers) if digits else pages._as_typed(Matrix(value) if isinstance(value, list) else value)


@pytest.mark.slow
@each_topic
@sweeps
def test_right_answers_pass_and_each_usual_mistake_fails_with_a_cause(topic, seeds):
    for seed in seeds:
        for part in problem(str(seed), topic).parts:
            for text in (pages.typed(part), spelled(part.answer, 3)):
                assert feedback.judge(part, text) == feedback.RIGHT, (seed, part.name, text)
            causes = {f"Wrong. {cause}" for _, cause in part.mistakes}
            for mistake, cause in part.mistakes:
                for text in (spelled(mistake), spelled(mistake, 3)):
                    assert feedback.judge(part, text) in causes, (seed, part.name, cause, text)


# The largest number in a statement, and the largest numerator or denominator in an answer.
LARGEST = {
    "covariance": (13, 20),
    "euclidean": (40, 40),
    "projection": (24, 60),
    "inner-product": (15, 40),
    "standardization": (144, 18),
    "complex": (30, 300),
    "boost": (40, 40),
    "signature": (15, 12),
    "degenerate": (25, 40),
    "polynomial-kernel": (40, 40),
}


def entries(value):
    return [*value] if value.is_Matrix else [value]


def height(values):
    rationals = (r for value in values for entry in entries(value) for r in entry.atoms(sympy.Rational))
    return max(max(abs(r.p), r.q) for r in rationals)


def require_fit_for_hand_work(topic, found):
    answers = {part.name: part.answer for part in found.parts}
    assert height(found.given.values()) <= LARGEST[topic][0]
    assert height(answers.values()) <= LARGEST[topic][1]
    assert all(entry == sympy.floor(entry) for value in found.given.values() for entry in value)
    assert all(found.given.get("S", found.given.get("G", answers.get("covariance")))), "a 0 makes it easier"
    for name in {"eigenvalues", "projection", "covariance", "operator"} & {*answers}:
        assert all(entry.is_integer for entry in answers[name]) or (topic, name) == (
            "standardization",
            "eigenvalues",
        )
    for part in found.parts:
        assert part.freedom != "scale" or (all(part.answer) and height([part.answer]) <= 6)
    if "eigenvalues" in answers:
        assert abs(answers["eigenvalues"][0]) != abs(answers["eigenvalues"][1])
    if "projection" in answers:
        assert answers["projection"] != found.given["x"]


@each_topic
@pytest.mark.slow
def test_a_class_gets_numbers_fit_for_hand_work(topic):
    problems = [problem(f"s{number:04}", topic) for number in range(30)]
    for found in problems:
        require_fit_for_hand_work(topic, found)
    assert len({tuple(found.given.values()) for found in problems}) >= 29
    assert len({tuple(part.name for part in found.parts) for found in problems}) == 1


@each_topic
@pytest.mark.slow
def test_students_rarely_share_a_problem(topic):
    """With -s, this prints how many pairs of seeds there are for each pair that shares a problem."""
    count, wholes, matrices = 400, Counter(), Counter()
    for number in range(count):
        found = problem(f"s{number:04}", topic)
        require_fit_for_hand_work(topic, found)
        wholes[tuple(found.given.values())] += 1
        matrices[
            tuple(value for name, value in found.given.items() if name in ("X", "S", "G", "interval"))
        ] += 1
    pairs = count * (count - 1) // 2
    whole, matrix = (sum(k * (k - 1) // 2 for k in seen.values()) for seen in (wholes, matrices))
    print(f"\n{topic}: of {pairs} pairs, {whole} share the problem and {matrix} its matrices")
    assert whole <= pairs / 2500
    assert matrix <= pairs / 100


def test_draws_are_the_sha256_of_seed_topic_and_count():
    draws = Draws("Zoë", "boost")
    expected = [int(hashlib.sha256(b"Zo\xc3\xab\0boost\0%d" % k).hexdigest(), 16) % 1000 for k in range(3)]
    assert [draws.choice(range(1000)) for _ in range(3)] == expected


def numbers_of(seed):
    return {found["topic"]: found["given"] for found in pages.record(Sheet.of(seed), False)["problems"]}


# Sheets that have been handed out depend on what follows. If a test below fails, the code is wrong.
def test_a_pinned_sheet_never_changes():
    assert numbers_of("ada") == {
        "covariance": {"X": "[[3, 5], [6, 8], [2, 10], [9, 5]]"},
        "euclidean": {"S": "[[19, 8], [8, 7]]", "G": "[[1, 0], [0, 1]]", "x": "(5, 2)"},
        "projection": {
            "S": "[[10, -4, -5], [-4, 10, 5], [-5, 5, 19]]",
            "m": "(-3, -3, 2)",
            "x": "(-5, 1, 5)",
            "u": "(1, 1, 0)",
            "v": "(1, -1, 1)",
            "w": "(1, -1, -2)",
        },
        "inner-product": {"S": "[[10, 5], [5, 7]]", "G": "[[2, -2], [-2, 3]]", "x": "(9, 9)"},
        "standardization": {"S": "[[9, 12], [12, 36]]", "x": "(3, 2)"},
        "complex": {"S": "[[8, 2 - i], [2 + i, 12]]", "G": "[[1, 0], [0, 1]]", "x": "(1, 2 + 2i)"},
        "boost": {"S": "[[21, 8], [8, 13]]", "G": "[[1, 0], [0, -1]]", "x": "(5, 2)"},
        "signature": {"G": "[[1, 2, -2], [2, 5, -6], [-2, -6, 5]]"},
        "degenerate": {"S": "[[5, 9], [9, 21]]", "G": "[[18, -6], [-6, 2]]", "x": "(-1, -5)"},
        "polynomial-kernel": {"S": "[[19, 18], [18, 24]]", "interval": "(-2, 0)", "x": "(-9, -4)"},
    }
    assert Sheet.of("ada").code == "6d59defc"


@pytest.mark.parametrize(
    ("count", "expected"),
    [(8, "9448e572e761a217"), pytest.param(100, "cd6724037658c161", marks=pytest.mark.slow)],
)
def test_many_pinned_sheets_never_change(count, expected):
    sheets = [numbers_of(f"Zoë 李 {number}") for number in range(count)]
    assert hashlib.sha256(json.dumps(sheets).encode()).hexdigest()[:16] == expected


def test_a_problem_does_not_depend_on_the_other_topics():
    few = Sheet.of("ada", ["boost", "covariance", "boost"])
    assert few.topics == ("covariance", "boost")
    assert few.problems["boost"].given == Sheet.of("ada").problems["boost"].given
