"""What sentences are taken to say, and what they are not."""

import pytest

from pcatheory import derivations
from tests.derivations.documents.reading import understood, verdicts

X = r"$X \in \mathbb{R}^{n \times d}$"
SQUARE = r"Let $A, B \in \mathbb{R}^{n \times n}$. "


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Let {X}.", "let X: matrix(n, d)"),
        (r"Take an $n \times p$ matrix $X$.", "let X: matrix(n, p)"),
        (r"Our design $X$ is $n \times p$.", "let X: matrix(n, p)"),
        (r"Let $y$ be an $n$-vector.", "let y: vector(n)"),
        (r"\item $S$: scatter, $p \times p$, positive definite", "let S: inner_product(p)"),
        (r"Let $Q \in O(n)$.", "let Q: orthogonal(n)"),
        (r"Let $H \in M_n(\mathbb{C})$ be Hermitian.", "let H: complex symmetric(n)"),
        (r"Pick a unit vector $u \in \mathbb{R}^d$.", "let u: unit(d)"),
        (r"Let $W \in \mathbb{R}^{d \times k}$ be orthogonal.", "let W: orthonormal(d, k)"),
        (rf"Let {X}. The columns of $X$ are orthonormal.", "let X: orthonormal(n, d)"),
        (rf"Let {X}. Assume that it has full column rank.", "assume X^T X > 0"),
        (rf"Let {X} be of rank $d$.", "assume X^T X > 0"),
        (rf"Let {X} be a centered data matrix.", "assume ones(n, 1)^T X = 0"),
        (rf"Let {X} be centered, with one sample per column.", "assume X ones(d, 1) = 0"),
        (r"Fix a penalty $\lambda > 0$.", "let λ: positive"),
        (r"We have points $x_1, \dots, x_N \in \mathbb{R}^d$.", "let x_i: vector(d) for i = 1..N"),
        (r"Given $\{x_i\}_{i=1}^N \subset \mathbb{R}^d$,", "let x_i: vector(d) for i = 1..N"),
        (r"Let $x_i \in \mathbb{R}^d$, $i = 1, \dots, N$.", "let x_i: vector(d) for i = 1..N"),
        (r"Let $x_1, \dots, x_N$ be vectors, and $m$ their mean.", "let m = (1 / N) sum_{i=1}^N x_i"),
        (rf"Let {X} have rows $x_i^T$.", "let x_i = X_{i,:}^T"),
        (r"Let $u$ be an eigenvector of $S$ with eigenvalue $\lambda$.", "assume S u = λ u"),
        (r"The eigenvalues of $S$ are $\lambda_1 \ge \dots \ge \lambda_d$.", "assume λ_i >= λ_j for i <= j"),
        (r"Let $A$ and $B$ be matrices that commute.", "assume A B = B A"),
        (r"Let $v$ be a vector orthogonal to $u$.", "assume u^T v = 0"),
        (r"Suppose $u_i^T u_j = 0$ for $i \ne j$.", "assume u_i^T u_j = 0 for i != j"),
        (r"Let $x \sim \mathcal{N}(\mu, \Sigma)$.", "assume Cov(x) = Σ"),
        (r"Here $y = X\beta + \varepsilon$, and the errors have mean zero.", "assume E[ε] = 0"),
        (r"A matrix $Q$ is called good if $$Q^T Q = I.$$", "assume Q^T Q = eye(m)"),
        (r"Let $d$ be the vector that solves $$A d = b, \quad B d = c.$$", "assume B d = c"),
        (r"The scores are $$Z = XW.$$", "let Z = X W"),
        (r"Loading $v \in \mathbb{R}^p$: a unit vector.", "let v: unit(p)"),
        (r"Let $u \in \mathbb{R}^4$ be a four-velocity, so $u^T g u = -1$.", "assume u^T g u = -1"),
        (r"Let $u, v \in \mathbb{R}^p$, and let $z$ be got by stacking $u$ on $v$.", "let z = [[u], [v]]"),
        (r"In this section $A, B \in \mathbb{R}^{n \times n}$ are symmetric.", "let B: symmetric(n)"),
        (
            r"Let $U \in O(n)$, and let $W$ hold the first $k$ columns of $U$.",
            "let W = U_{:,1:k}",
        ),
        (r"The vector of responses $y$ has mean $X\beta$.", "assume E[y] = X β"),
        (r"Let $T$ be a square matrix. If $T$ is normal, all is well.", "assume T^T T = T T^T"),
        (r"Take the Cholesky factorization $A = LL^T$.", "assume L_{i,i} > 0"),
        (r"By a star we denote the adjoint, and by $E$ the unit matrix. $$E^2 = E$$", "let E = eye(n)"),
        (
            r"Take a $p$-vector $Y$ and a $q$-vector $Z$. We take them to be jointly normal, with means "
            r"$\mu$ and $\nu$ and covariance $$\Sigma = \begin{pmatrix} A & C \\ C^T & B \end{pmatrix}.$$",
            "assume Cov(Y, Z) = C",
        ),
        (
            r"Let $x \sim N(\mu, \Sigma)$. Its parts are $x_a \in \mathbb{R}^p$ and $x_b \in \mathbb{R}^q$, "
            r"and $$\Sigma = \begin{pmatrix} A & C \\ C^T & B \end{pmatrix}.$$",
            "assume Cov(x_b) = B",
        ),
        (r"Let $C$ be the leading $k \times k$ block of $S$.", "let C = S_{1:k,1:k}"),
        (r"Unless we say otherwise, $A$ is a symmetric $n \times n$ matrix.", "let A: symmetric(n)"),
        (r"Suppose $\operatorname{Cov}(y) = \Omega$, positive definite.", "let Ω: inner_product(n)"),
        (r"Let $p = N(\mu, \Sigma)$. Means are over $x \sim p$.", "assume Cov(x) = Σ"),
        (rf"Let {X}. Assume it has been centered, so $X^T \mathbf{{1}} = 0$.", "assume X^T ones(n, 1) = 0"),
        (
            r"Here $U$ is $m \times r$ and $V$ is $n \times r$, both with orthonormal columns $u_i$, $v_i$, "
            r"and $D$ is diagonal.",
            "let v_i = V_{:,i}",
        ),
        (r"Let $x \sim N_d(\mu, \Sigma)$.", "let x: random vector(d)"),
        (r"Let $B = [A \; c]$.", "let B = [[A, c]]"),
        (r"We get $$(AB)^T = B^T A^T,$$ and we call this matrix $S$.", "let S = B^T A^T"),
        (r"The last entry is free, and this defines $x$: $$Ax = b.$$", "assume A x = b"),
        (
            r"Here $L = \operatorname{diag}(l_1, \dots, l_p)$ lists the variances in decreasing order.",
            "assume L_{i,i} >= L_{j,j} for i <= j",
        ),
        (r"Let $B$ consist of the first $k < n$ columns of $A$.", "let B = A_{:,1:k}"),
        (r"Put $y_{k+1} = A y_k$.", "let y_{k+1} = A y_k"),
        ("Here $K$ and $M$ are symmetric matrices.", "let M: symmetric(n)"),
        (r"Take the SVD $A^T B = U \Sigma V^T$.", "assume A^T B = U Σ V^T"),
        (
            r"Let $\eta = \operatorname{diag}(1, -1)$ and let $L$ be a Lorentz transformation.",
            "let L: orthogonal(2, η)",
        ),
    ],
)
def test_a_sentence_is_understood(text, expected):
    assert expected in understood(text)


@pytest.mark.parametrize(
    "words",
    [
        "Then",
        "Since $AB = BA$,",
        "We want to show that $AB = BA$. Indeed",
        "It is tempting to write $AB = BA$, that is,",
        "Is it true that $AB = BA$?",
        "Let us expand:",
        "We can write",
        "Any such matrices satisfy",
        "The inverse of $A$ is diagonal, and so is that of $B$. Hence",
        "Here $A$ and $B$ are not necessarily diagonal, and",
        "Hence $A$ and $B$ are diagonal, and",
        "If $A$ and $B$ commute, all is simple.\n\nFor the others",
        r"\begin{lemma} If $AB = BA$, all is simple. \end{lemma} \begin{proof} Clear. \end{proof} Now",
        r"In this section, assume that $AB = BA$. \section{Next} Now",
        r"Assume that $AB = BA$. Now let $A$ be any square matrix. Then",
        "$$AB = AB$$ Suppose that $AB = BA$. In general,",
        "$$0 \\le \\|AB - BA\\|,$$ with equality when $A$ and $B$ commute. Next,",
        "The order is immaterial precisely when $A$ and $B$ commute. Next,",
        "Put $w = AB$. At the optimum",
        "(In your first course you had $B = cA$.) Now",
        r"\begin{lemma} Let $B$ be a multiple $B = cA$. \end{lemma} From here on $B$ is a matrix, and",
        "Show that $B = cA$. Now",
        "The price of imposing the constraint is",
        "Let $B$ be the optimal matrix. It is $B = 2A^T$. Solving the first row,",
        "% assume the reader knows that AB = BA\n",
    ],
)
def test_these_words_do_not_make_a_false_step_true(words):
    assert list(verdicts(f"{SQUARE}{words}\n$$AB = BA.$$").values())[-1] == "refuted"


@pytest.mark.parametrize(
    "text",
    [
        "Suppose that $AB = BA$. \\section{Next} Then $$A^2 B = B A^2.$$",
        "If $AB = BA$, then $$A^2 B = B A^2.$$",
        "We have $$A^2 B = B A^2,$$ provided that $AB = BA$.",
        "We have $$A^T B^T = BA \\quad \\text{where } A = A^T, \\quad B = A.$$",
        "We have $$S^T A = SA.$$ Here $S$ is symmetric.",
        "$$AB = BA \\implies A^2 B = B A^2$$",
        r"\begin{lemma} If $AB = BA$, all is simple. \end{lemma} \begin{proof} $$A^2 B = B A^2$$ \end{proof}",
        "% assume A B = B A\n$$A^2 B = B A^2$$",
        "% let A: diagonal(n)\nLet $A$ be any matrix. $$A^T = A$$",
        r"Let $m = Ax$. \section{Next} Take any $y \in \mathbb{R}^k$. We store $m = 2y$. So $$m - y = y.$$",
        r"The model is $y = Ax + \varepsilon$. Then $$\nabla_x \|y - Ax\|^2 = 2 A^T (Ax - y).$$",
        r"Let $J(x) = \|Ax - y\|^2$. Then $$J(0) = y^T y.$$",
        r"A good matrix is any matrix $Q$ obeying $$Q^T Q = I.$$ So $$\|Qx\| = \|x\|.$$",
        "\\begin{enumerate} \\item Solve it when $AB = BA$.\n\nWe get $$A^2 B = B A^2.$$ \\end{enumerate}",
        r"Take the SVD $A = U S V^T$, and put $W = U V^T$. Then $$W^T W = I.$$",
        r"Let $x \sim N(m, A)$ and $$\log p(x) = -x^T A x.$$ Then $$\nabla_x \log p(x) = -2Ax.$$",
        r"Let $f(x, t) = t x^T x$. Then $$\frac{\partial f}{\partial t}(y, t) = y^T y.$$",
        r"Put $x = Ab$ and $x_1 = Bb$. Then $$x - x_1 = (A - B) b.$$",
        r"Let $w_\lambda = (A + \lambda I) b$. Then $$w_\lambda - w_\mu = (\lambda - \mu) b.$$",
        "Put $P = A A^T$. Now let $A$ be an orthogonal matrix. Then $$P = I.$$",
        r"Let $W \in \mathbb{R}^{d \times k}$ with $W^T W = I$. If $k = d$, then $$W W^T = I.$$",
    ],
)
def test_these_words_give_a_step_its_hypothesis(text):
    assert list(verdicts(SQUARE + text).values()) == ["proved"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Let $x$ have mean zero and positive definite covariance $S$.", ["let S: inner_product(n)"]),
        (r"Take orthonormal vectors $u$, $v$, and $S$ is diagonal.", ["let S: diagonal(n)"]),
    ],
)
def test_the_words_for_one_name_do_not_reach_the_next(text, expected):
    assert [each for each in understood(text) if "S" in each and "Cov" not in each] == expected


@pytest.mark.parametrize(
    "words",
    [
        "For every $Q$ as above,",
        "Thus $Q$ is invertible, and its inverse is found without any labour:",
    ],
)
def test_these_words_do_not_introduce_a_name_anew(words):
    assert verdicts(rf"Let $Q \in O(n)$. {words} $$Q^{{-1}} = Q^T.$$") == {1: "proved"}


def test_a_claim_about_what_words_described_is_not_assumed():
    text = r"""Let $b$ be the estimate $b = Ay$, and $c = Bb$ the estimate in the new basis. It turns out
        to be a projection, $$c = B B^T b.$$"""
    assert verdicts(SQUARE + text) == {2: "refuted"}


@pytest.mark.parametrize(("right", "verdict"), [("D^2", "proved"), ("D", "refuted")])
def test_an_svd_may_share_its_axes_with_an_earlier_eigendecomposition(right, verdict):
    text = rf"""Let {X}, $S = X^T X$, and diagonalize $S = V \Lambda V^T$. \section{{Next}}
        The SVD is $X = U D V^T$. So $$\Lambda = {right}.$$"""
    assert verdicts(text) == {2: verdict}


@pytest.mark.parametrize(
    "words",
    [r"Let $S$ be $d \times d$ and positive definite", r"Let $x \sim N(0, S)$ in $x \in \mathbb{R}^d$"],
)
@pytest.mark.parametrize(("sign", "verdict"), [("+", "proved"), ("-", "refuted")])
def test_a_stated_size_is_that_of_the_blocks_together(words, sign, verdict):
    text = rf"""{words}, with $$S = \begin{{pmatrix}} A & B \\ B^T & C \end{{pmatrix}}.$$ Then
        $$\operatorname{{tr}}(S + I) = \operatorname{{tr}} A + d {sign} \operatorname{{tr}} C.$$"""
    assert verdicts(text) == {2: verdict}


def test_a_step_does_not_make_a_stated_size_that_of_blocks():
    text = r"Let $A, B \in \mathbb{R}^{n \times p}$, $M = [A \; B]$ and $y \in \mathbb{R}^n$. $$My = My$$"
    assert verdicts(text) == {1: "skipped"}


def test_a_vector_that_is_normalized_by_a_form_is_no_unit_vector():
    text = r"Let $u \in \mathbb{R}^n$ be normalized so that $u^T G u = 1$. Then $$u^T u = 1.$$"
    assert verdicts(text) == {1: "refuted"}


@pytest.mark.parametrize(("sign", "verdict"), [("+", "proved"), ("-", "refuted")])
def test_a_definition_holds_at_the_next_step_of_a_recursion(sign, verdict):
    text = rf"""Let $G_k = A_k^T A_k$ and $A_{{k+1}} := \begin{{bmatrix}} A_k \\ a^T \end{{bmatrix}}$. Then
        $$G_{{k+1}} = G_k {sign} a a^T.$$"""
    assert verdicts(text) == {2: verdict}


def test_a_conditional_law_is_not_assumed():
    text = r"Let $x, y \in \mathbb{R}^n$ be random. Given $y = a$, the vector $x$ has covariance $S$."
    assert not [each for each in understood(text) if "=" in each]


def test_what_is_said_of_a_defined_name_is_not_assumed():
    assert verdicts(SQUARE + "Define the symmetric matrix $C = AB$. It is symmetric: $$C^T = C.$$") == {
        1: "refuted"
    }


@pytest.mark.parametrize(("right", "verdict"), [("X^T y", "proved"), ("-X^T y", "refuted")])
def test_what_follows_from_a_zero_gradient_is_checked(right, verdict):
    text = rf"""Let {X} and $L(w) = \|Xw - y\|^2$. Then
        $$\nabla L(w) = 2 X^T (Xw - y).$$ Setting the gradient to zero gives
        $$X^T X \hat w = {right}.$$"""
    assert verdicts(text) == {2: "proved", 3: verdict}


@pytest.mark.parametrize(
    "text",
    [
        r"Let $w$ be the optimal vector. Then $$X^T (Xw - y) = 0.$$",
        r"Let $E$ be orthogonal and $D$ diagonal, biggest eigenvalue first. Then $$E D = D E.$$",
        r"Let $W \in O(n)$. Then $$W^T W = E.$$",
        r"Let $W \in O(n)$. Then $$(W_{00})^2 \le 1.$$",
        r"Let $P = \int f$. Then $$P^2 = P.$$",
        r"Let $x \sim N(0, 1)$. Then $$\mathbb{E}[x^4] = 3.$$",
        r"Suppose that $x^T A x = 0$ for all $x$. Then $$A + A^T = 0.$$",
    ],
)
def test_a_counterexample_does_not_count_against_what_was_not_understood(text):
    assert verdicts(text) == {1: "undecided"}


@pytest.mark.parametrize(
    ("words", "doubt"),
    [
        ("Our examples stay symmetric.", 'line 1 may mean "symmetric" of A, and then it is proved.'),
        (
            "The rig is mirrored, and hence $A = A^T$.",
            "line 1 may be meant to assume A = A^T, and then it is",
        ),
    ],
)
def test_a_remark_that_would_prove_a_step_is_named_and_not_assumed(words, doubt):
    text = f"{SQUARE}{words} We find $$x^T A y = y^T A x$$ and $$x^T A y = x^T B y.$$"
    saved, false = derivations.check(text, format="latex").steps
    assert (saved.verdict, false.verdict) == ("undecided", "refuted")
    assert saved.detail.startswith(doubt)


@pytest.mark.parametrize(("right", "verdict"), [("X^T y", "proved"), ("2 X^T y", "refuted")])
def test_the_point_where_a_gradient_vanishes_may_have_another_letter(right, verdict):
    text = rf"""Let {X} have full column rank, and $S(b) = \|y - Xb\|^2$. Then
        $$\nabla S(b) = 2 X^T (Xb - y).$$ The estimate $\hat\beta$ is where this derivative vanishes:
        $$\hat\beta = (X^T X)^{{-1}} {right}.$$"""
    assert verdicts(text) == {2: "proved", 3: verdict}


def test_a_formula_for_what_words_described_is_reported_as_unchecked():
    text = "Let $w$ be the optimal vector. Then\n$$w = 2y,$$ and so\n$$w - y = y.$$"
    assert verdicts(text) == {2: "skipped", 3: "proved"}


EARLIER = r"""Let $X \in \mathbb{R}^{n \times d}$, $S = X^T X$ and $R = X X^T$. Take the SVD $X = U D V^T$.
$$S = V D^2 V^T$$ \section{Next} """


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (r"The covariance $S \in \mathbb{R}^{d \times d}$ has $$\operatorname{tr} S = \|X\|^2.$$", "proved"),
        (r"Our $S \in \mathbb{R}^{p \times p}$ is positive definite, so $$S^{-1} S = I_p.$$", "proved"),
        (r"We want a rotation $R$ of $y \in \mathbb{R}^3$, and $$\|Ry\| = \|y\|.$$", "proved"),
        (r"For $M \in \mathbb{R}^{p \times p}$ the SVD is $M = U D V^T$, so $$U^T M V = D.$$", "proved"),
        (r"Take $y \in \mathbb{R}^p$, and the diagonal of $S = y y^T$. Then $$S y = \|y\|^2 y.$$", "proved"),
        (r"Here the letters $R$ and $S$ stand for skew-symmetric matrices, so $$(RS)^T = SR.$$", "proved"),
        (r"Let $H \in O(n)$. Then $$S = X^T H X.$$", "refuted"),
        (r"Let $H \in O(n)$. Then $$S = X H^T H X^T.$$", "refuted"),
    ],
)
def test_a_later_section_may_keep_a_letter_or_take_it_for_something_else(text, verdict):
    assert verdicts(EARLIER + "\n" + text) == {2: "proved", 3: verdict}


def test_a_star_that_is_an_adjoint_elsewhere_marks_no_name():
    text = r"To optimize, let $A \in \mathbb{C}^{n \times n}$ and $U = A^* A$. Then $$U^* = A A^*.$$"
    assert verdicts(text) == {1: "refuted"}


@pytest.mark.parametrize(
    "text",
    [
        SQUARE + r"We have $$\mathrm{tr}(ABAB) \le \mathrm{tr}(AABB),$$ with equality if $AB = BA$.",
        r"Let $W \in \mathbb{R}^{d \times k}$ with $W^T W = I$. Note that $W$ is not square. $$W W^T = I$$",
        r"Take $x, y \in \mathbb{R}^n$. Here $r = y - x$ is orthogonal to $x$, so $$x^T r = 0.$$",
        r"Let $x \sim N(0, I)$. Then $$\log\det \operatorname{Cov}(2x) = 0.$$",
        r"Let $x \in \mathbb{R}^n$ and $y \in \mathbb{R}^n$. The two satisfy $$x^T y \le x^T x.$$",
    ],
)
def test_nothing_is_assumed_that_makes_these_true(text):
    assert verdicts(text) == {1: "refuted"}


def test_the_nuclear_norm_is_the_sum_of_the_singular_values():
    text = rf"Let {X} have the SVD $X = U S V^T$. Then $$\|X\|_* = \operatorname{{tr}} S$$"
    assert verdicts(text + "\n" + r"$$\|X\|_* = \|X\|_F.$$") == {1: "proved", 2: "refuted"}


def test_a_sign_that_is_wrong_is_refuted_whatever_was_not_understood():
    text = r"Let $w$ be the optimal vector. Then $$\|w - y\|^2 = w^T w + 2 w^T y + y^T y.$$"
    assert verdicts(text) == {1: "refuted"}


@pytest.mark.parametrize(
    ("comment", "step"),
    [
        ("let S: covariance(n)", r"x^T S x \ge 0"),
        ("let u_1, ..., u_k: orthonormal(n)", r"\sum_{i=1}^k u_i^T u_i = k"),
        (
            "let S: symmetric(n)\n% let lambda_i, u_i: eigenpairs(S)",
            r"\operatorname{tr} S = \sum_i \lambda_i",
        ),
        ("let X: matrix(m, n)\n% let U, D, V: svd(X, r)", "X^T X = V D^2 V^T"),
        ("let G: form(n)\n% let u: unit(n, G)", "u^T G u = 1"),
        ("let y_i = 2 x_i", r"\sum_{i=1}^n y_i = 2 \sum_{i=1}^n x_i"),
        ("let x: random vector(n)\n% assume E[x] = 0", r"\operatorname{Cov}(x) = E[x x^T]"),
    ],
)
def test_a_comment_in_our_notation_settles_it(comment, step):
    assert list(verdicts(f"% {comment}\n$${step}$$").values()) == ["proved"]


@pytest.mark.parametrize(
    "comment", ["let S: covarianse(n)", "let S: covariance", "assume A B = ", "let S: unit(n, m, k)"]
)
def test_a_comment_that_cannot_be_read_is_reported(comment):
    assert verdicts(f"% {comment}\n$$1 = 1$$") == {1: "skipped", 2: "proved"}


SVD = rf"Let {X} have the SVD $X = U \Sigma V^T$. Pick $r < d$. "


@pytest.mark.parametrize(
    "text",
    [
        r"Let $v \ne 0$. It gives $$P = I - b v v^T, \qquad b = 2 / (v^T v).$$ Then $$P v = -v.$$",
        r"Take $x \in \mathbb{R}^m$, whose first entry $x_1$ is positive. Let $e_1$ be the first standard "
        r"basis vector. Then $$e_1^T x = x_1.$$",
        r"Here $M^t$ is the transpose of $M$, $e \in \mathbb{R}^N$ is the all-ones vector. So $$e^t e = N.$$",
        r"Take vectors $z_1, \dots, z_n$, and let $D$ have entries $D_{ij} = z_i^T z_j$. Then $$D^T = D.$$",
        rf"The rows of {X} are $x_1^T, \dots, x_n^T$. Then $$X^T X = \sum_{{i=1}}^n x_i x_i^T.$$",
        rf"Let {X} have rows $x_i^T$. Treat the $x_i$ as random, with mean $\mu$. So $$E[x_i] = \mu.$$",
        SVD + r"Call the first $r$ columns of the factors $U_r$ and $V_r$. Then $$U_r^T U_r = V_r^T V_r.$$",
        r"Let $y \in \mathbb{R}^n$ and $b = A y$. \section{Noise} Now suppose $y = B c$. Then $$b = A B c.$$",
        r"Let $x$ be random. The noise $v$ has zero mean and covariance $R$, and is independent of $x$. "
        r"Then $$\operatorname{Cov}(x + v) = \operatorname{Cov}(x) + R.$$",
        r"Let $x$ be random. Then $$2x = x + x.$$ Let $P$ be the covariance of this sum. "
        r"Then $$P = 4 \operatorname{Cov}(x).$$",
        r"Let $m_1, m_2 > 0$, and put $s_i = 2 m_i$. Then $$s_1 + s_2 = 2 (m_1 + m_2).$$",
        r"Let $g = \operatorname{diag}(1, -1, -1, -1)$, $v$ a vector and $u = \gamma (1, v)$. "
        r"Then $$u^T g u = \gamma^2 (1 - v^T v).$$",
        r"Let $W = \operatorname{diag}(w_1, \dots, w_n)$ with $w_i > 0$. Then $$W^T = W.$$",
        r"Let $M$ be definite, and let $u$ satisfy $M u = u$. \section{Roots} Let $M = L L^T$ be the "
        r"Cholesky factorization and set $z = L^T u$. Then $$L z = u.$$",
        r"Let $\mathbf{L}$ and $\mathbf{L}_0$ be matrices. "
        r"Then $$\operatorname{tr} \mathbf{L} = \sum_i L_{ii}.$$",
        r"Let $A$ and $D$ be symmetric, and assume that "
        r"$$M := \begin{pmatrix} A & B \\ B^T & D \end{pmatrix}$$ is positive definite. "
        r"Then $$x^T A x \ge 0.$$",
        r"Take $z \sim N(0, I)$, and noise $w \sim N(0, I)$, independent. "
        r"So $$\operatorname{Cov}(z + w) = 2I.$$",
        r"Take densities on $\mathbb{R}^k$, with covariance $S$. Then $$\operatorname{tr}(S^{-1} S) = k.$$",
        r"The signal $d$ and the hiss $v$ are uncorrelated, both with mean zero. Their covariances "
        r"$S$ and $N$ are known. Then $$\operatorname{Cov}(d + v) = S + N.$$",
        r"Get a block of samples $x \in \mathbb{R}^n$, a random vector with mean $\mu$. So $$E[x] = \mu.$$",
        r"Let $\varepsilon$ be random with covariance $I$. The error is a fixed function of the design. "
        r"Then $$\operatorname{Cov}(2 \varepsilon) = 4 I.$$",
        r"We write $\bar z$ for the complex conjugate of a number $z$. Then $$z \bar z = |z|^2.$$",
        r"An event is $x \in \mathbb{R}^2$ with components $x_0, x_1$. Then $$x^T x = x_0^2 + x_1^2.$$",
        SQUARE + r"It is unbiased exactly when $A B = 0$. Assume that this holds. Then $$A (B + I) = A.$$",
        r"Let $L = \operatorname{diag}(\lambda_1, \dots, \lambda_d)$. \section{Roots} Assume that every "
        r"$\lambda_j$ is positive. Then $$x^T L x \ge 0.$$",
        r"Let $P$ and $Q$ be orthogonal projections. Then $$\operatorname{tr}(P Q) = \|P Q\|_F^2.$$",
        r"Let $x$ have mean $\mu$. If you like, let $x$ be a row of a table. Then $$E[x] = \mu.$$",
        r"Let $x$ have mean $\mu$. \section{W} A whitening matrix for $x$ is any $W$. So $$E[x] = \mu.$$",
        r"Let $M = A^T A$. \section{Cases} Removing a case changes $M$ a little. Still $$M^T = M.$$",
        r"Take independent draws $x_1, \dots, x_n$ from $N(\mu, S)$. Then $$E[x_1] = \mu.$$",
        SVD + r"Let $U_r$ and $V_r$ consist of the first $r$ columns of $U$ and $V$. Then $$V_r^T V_r = I.$$",
        r"Take $U$ orthogonal and $D$ diagonal with positive entries. Then $$x^T D x \ge 0.$$",
        r"Let $s_1, \dots, s_n$ be numbers. \section{Again} Let $D \in \mathbb{R}^{d \times d}$ be diagonal "
        r"with entries $s_1, \dots, s_d$. Then $$\operatorname{tr} D = \sum_{i=1}^d s_i.$$",
        r"Let $K$ be a matrix, and $P = K^T K$. Then $$P (P)^T = P^2.$$",
        r"Let $u$ be random with $\operatorname{V}[u] = I$. Then $$\operatorname{V}[2u] = 4 I.$$",
        r"By definition $m = (a + b) / 2$, which we compute as $$m = a + (b - a) / 2.$$",
        SQUARE + r"It holds exactly when $A B = 0$, so assume that this holds. Then $$A B A = 0.$$",
        r"The model is $y = b + u$. Take a matrix $Z$. The vector $b$ is fixed, $E[u] = 0$. So $$E[y] = b.$$",
        r"Let $u \ne 0$ be a vector, and $r = u^T S u / u^T u$. Then $$r \, u^T u = u^T S u.$$",
        r"Define the loss $L(b) := \|b\|^2$ and multiply it out: $$L(b) = b^T b.$$",
        SQUARE + r"Then $$\|(A - B) x\|_2 \le \|A - B\|_2 \|x\|_2.$$",
        r"Let $c > 0$ and $x \in \mathbb{R}^d$. Then $$\ln (c^{-d/2}) = -\frac{d}{2} \ln c.$$",
    ],
)
def test_the_words_give_a_step_what_it_needs(text):
    assert verdicts(text) == {1: "proved"}


def test_a_list_that_trails_off_does_not_end_at_its_last_written_member():
    text = r"Let $s_1 \ge s_2 \ge \cdots$ be the singular values of $A B$. So $$\|AB\|_F^2 = \sum_j s_j^2.$$"
    assert verdicts(text) == {1: "undecided"}
    assert not any("1..2" in each for each in understood(text))


def test_eigenvectors_for_the_first_eigenvalues_are_the_first_of_the_family():
    text = (
        r"Let $C$ be symmetric. Let $\lambda_1 \ge \dots \ge \lambda_d$ be the eigenvalues of $C$, and let "
        r"the columns of $U$ be orthonormal eigenvectors for $\lambda_1, \dots, \lambda_k$."
    )
    assert "let U = [[v(λ)_1, ..., v(λ)_k]]" in understood(text)


@pytest.mark.parametrize(
    "text",
    [
        r"Let $x$ and $y$ be random vectors. They are therefore independent. "
        r"So $$\operatorname{Cov}(x, y) = 0.$$",
        r"Let $\nu = \operatorname{tr}(S) / 2$ be the average eigenvalue of $S$. "
        r"Then $$\det(S - \nu I) = 0.$$",
        r"Let $M$ be symmetric. Here the $M$-orthogonal projector is useful. So $$M^T M = I.$$",
        r"Let $V$ be orthogonal. The Gram matrix is diagonalised by $V$. So $$V^T = V.$$",
        r"Take $x_1, \dots, x_n \in \mathbb{R}^d$, and put $b_{(i)} = 2 x_i$. So $$x_i = x_j.$$",
        r"Take $x_1, \dots, x_n \in \mathbb{R}^d$, and put $b_{-i} = 2 x_i$. So $$x_i = x_j.$$",
        r"Let $u$ be $M$-orthogonal to $v$. So $$u^T v = 0.$$",
        r"Let $V$ be orthogonal. For the square matrix $V$ both products are the identity. So $$V = I.$$",
        r"If we move each point by $t \in \mathbb{R}^d$, the rest splits into a centred part. "
        r"So $$\mathbf{1}^T t = 0.$$",
        r"Take an orthogonal $V$ and a diagonal matrix $S = \operatorname{diag}(s_1, \dots, s_n)$ with "
        r"$s_1 \ge \dots \ge s_n$. So $$\operatorname{tr} S = \operatorname{tr} V.$$",
        SQUARE + r"Suppose for the rest of this paragraph that $A$ is symmetric. \section{On} $$A^T = A.$$",
        rf"Let {X} have the SVD $X = U S V^T$. \section{{Next}} It is diagonalised by those, "
        r"so $$X^T X = V S^3 V^T V S V^T.$$",
    ],
)
def test_a_conclusion_or_a_likeness_is_not_assumed(text):
    assert verdicts(text)[1] in ("refuted", "undecided")


def test_a_raised_t_is_a_power_where_transposes_are_written_otherwise():
    assert verdicts(r"Let $t \ge 1$, and let $A^T = A$. Then $$A^t = A.$$") == {1: "skipped"}


def test_a_display_that_works_out_an_unread_definition_is_listed():
    assert verdicts("Put $K := \\int f$.\nThen $$K = 2 A.$$") == {1: "skipped", 2: "skipped"}


def test_they_are_the_errors_alone_if_those_were_named_last():
    text = r"Let $e$ be random, and $s > 0$. The errors have mean zero. They are uncorrelated."
    assert "assume E[e] = 0" in understood(text)
    assert not any("Cov(s" in each or "s: random" in each for each in understood(text))


@pytest.mark.parametrize("name", ["K_t", "K"])
def test_a_name_whose_definition_was_not_read_is_not_taken_for_a_constant(name):
    text = rf"Let $t$ be a scalar, and ${name} := \int f$." + "\n" + rf"Then $$\frac{{d {name}}}{{dt}} = 0.$$"
    assert verdicts(text) == {1: "skipped", 2: "skipped"}


def test_a_pronoun_makes_no_random_variable_of_a_unit_vector():
    text = r"Let $w$ be a unit vector, and take the scores along it. They have mean zero."
    assert understood(text) == ["let w: unit(n)"]
