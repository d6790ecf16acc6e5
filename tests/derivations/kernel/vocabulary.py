"""What the random derivations are made of. A ? stands where `complex` may go."""

from dataclasses import dataclass


def ways(square, column, scalar):
    return {"nn": square.split("; "), "n1": column.split("; "), "11": scalar.split("; ")}


@dataclass
class Topic:
    """Each assumption has a few equations, any of which may make it true."""

    declarations: str
    assumptions: dict
    ways: dict
    may_be_complex: bool = True


COMMON = ways(
    "eye(n); {nn} {nn}; {nn} + {nn}; {nn} - {nn}; {11} {nn}; {nn}^T; {nn}^H; {nn}^-1; {n1} {n1}^H",
    "ones(n, 1); {nn} {n1}; {11} {n1}; {n1} - {n1}",
    "1; n; {11} {11}; {11} + {11}; {11} - {11}; 1 / {11}; tr({nn}); {n1}^H {n1}; norm({n1})^2",
)
TOPICS = [
    Topic(
        "let A, B: ?matrix(n, n)\nlet x, y: ?vector(n)\nlet c: ?scalar\n",
        {
            "A B = B A": ["B = A^2 + c A"],
            "A B = eye(n)": ["B = A^-1"],
            "A B = 0": ["B = eye(n) - x x^H / (x^H x)", "A = y x^H"],
            "A^2 = A": ["A = x y^H / (y^H x)"],
            "A^T = -A": ["A = B - B^T"],
            "A^-1 = B": ["B = A^-1"],
            "A x = c x": ["A = A - (A x - c x) x^H / (x^H x)"],
            "A x = A y": ["y = x", "A = A - A (x - y) (x - y)^H / norm(x - y)^2"],
            "c A = 0": ["c = 0", "A = 0"],
            "x^T x = 0": ["x = 0"],
            "det(A) = 0": ["A = x y^T"],
            "x != 0": [],
        },
        ways("A; B; A B; A A^-1; {nn}^2; {nn}^(n)", "x; y; A x", "c; det(A); det({nn}); {11}^(n - 1)"),
    ),
    Topic(
        "let S, T: ?covariance(n)\nlet G: ?symmetric(n)\nlet M: ?matrix(n, n)\n"
        "let x: ?vector(n)\nlet p: positive\n",
        {
            "S >= T": ["S = T + M M^H"],
            "G >= 0": ["G = M M^H"],
            "G > 0": ["G = M M^H"],
            "S <= p eye(n)": ["p = tr(S)"],
            "tr(S T) = 0": ["T = x x^H", "S = norm(x)^2 eye(n) - x x^H"],
            "x^H S x = 0": ["S = norm(x)^2 eye(n) - x x^H"],
            "x^H G x = 0": ["G = G - (x^H G x) x x^H / norm(x)^4"],
            "G^2 = S": ["S = G^2"],
            "S T = T S": ["T = S^2 + p S"],
        },
        ways(
            "S; T; G; M; sqrt(S); S^2; T^2; sqrt({nn}); {nn} S {nn}^H; {nn}^2",
            "x; S x; G x",
            "p; x^H G x; det(S); det({nn}); norm({n1}); sqrt({11}); tr({nn} {nn})",
        ),
    ),
    Topic(
        "let a, b, c: scalar\nlet p: positive\nlet x: vector(n)\nlet S: covariance(n)\n",
        {
            "a >= b": [],
            "a > 0": [],
            "a != b": [],
            "a b = a c": ["a = 0", "b = c"],
            "a^2 = b^2": ["a = b", "a = -b"],
            "a^2 = p": ["p = a^2"],
            "a b >= 1": [],
            "ln(a) = b": ["b = ln(a)"],
            "sqrt(a) = b": ["a = b^2"],
        },
        ways(
            "S; S + p eye(n); {11} eye(n)",
            "x; {n1} / norm({n1})",
            "a; b; c; p; a / a; sqrt(a^2); ln(a^2); 2 ln(a); ln(det({nn})); ln({11}); exp({11}); sqrt({11}); "
            "{11}^2; {11}^3; norm({11}); cos({11}); sin({11}); cosh({11}); {11}^(n - 2)",
        ),
        may_be_complex=False,
    ),
    Topic(
        "let A: matrix(n, n)\nlet S: symmetric(n)\nlet x, y: vector(n)\nlet t: scalar\n",
        {
            "grad(norm(A x - y)^2, x) = 0": ["y = A x"],
            "grad(x^T S x - t x^T x, x) = 0": ["x = 0", "S = t eye(n) + norm(x)^2 eye(n) - x x^T"],
            "grad(norm(x)^3, x) = t x": ["x = 0", "t = 3 norm(x)"],
            "grad(det(A), A) = 0": ["A = 0"],
            "grad(det(A), A) x = 0": ["x = 0", "A = y y^T"],
            "grad(t norm(x) - y^T x, x) = 0": ["y = t x / norm(x)"],
            "grad(t^(n), t) = 0": ["t = 0"],
        },
        ways(
            "A; S; grad(det(A), A); det(A) A^-T; grad({11}, A)",
            "x; y; A^T A x; A^T y; grad({11}, x)",
            "t; det(A); norm(x); x^T S x; det({nn}); grad({11}, t)",
        ),
        may_be_complex=False,
    ),
    Topic(
        "let x_1, ..., x_m: ?vector(n)\nlet w_1, ..., w_m: scalar\nlet y: ?vector(n)\nlet D: diagonal(n)\n",
        {
            "Σ_j x_j = 0": ["x_j = x_j - Σ_l x_l / m"],
            "w_j >= 0": ["w_j = w_j^2"],
            "w_j != 0": [],
            "Σ_j w_j = 1": ["w_j = w_j / (Σ_l w_l)"],
            "Σ_j w_j norm(x_j)^2 = 0": ["w_j = 0", "x_j = 0"],
            "w_j x_j = 0": ["x_j = 0"],
            "x_j^H x_l = 0 for j != l": [],
            "w_j >= w_l for j <= l": [],
            "w_1 = 0": [],
        },
        ways(
            "D; Σ_j x_j x_j^H; Σ_j Σ_l x_j x_l^H; Σ_j w_j x_j x_j^H; diag({n1})",
            "y; x_1; x_m; Σ_j x_j; Σ_j w_j x_j; Σ_{j=1}^k x_j; Σ_{j>k} x_j; Σ_j {nn} x_j; diag({nn})",
            "m; w_1; w_2; w_m; Σ_j w_j; Σ_j w_j^2; Σ_j w_j / w_j; Σ_{j=1}^k w_j; k w_k; Σ_{j<l} w_j w_l; "
            "y_1; Σ_j norm(x_j - {n1})^2; Σ_j w_j {11}",
        ),
    ),
    Topic(
        "let x, y: random ?vector(n)\nlet r: random scalar\nlet A: ?matrix(n, n)\nlet b: ?vector(n)\n",
        {
            "E[x] = 0": ["x = x - E[x]"],
            "Var(x) = 0": ["x = b"],
            "Cov(x, y) = 0": ["y = b"],
            "y = A x + b": [],
            "r >= 0": ["r = r^2"],
            "r != 0": [],
            "E[r] = 0": ["r = r - E[r]"],
            "E[r x] = 0": ["r = 0", "x = b"],
        },
        ways(
            "A; Var(x); Var(y); Cov(x, y); Cov(y, x); E[x x^H]; E[x] E[x]^H; "
            "Var({nn} x); Var(x + y); E[r {nn}]",
            "b; E[x]; E[y]; E[r x]; E[r] E[x]; E[{nn} x]",
            "E[r]; E[r^2]; E[r]^2; Var(r); E[1 / r]; E[norm(x)^2]; E[norm(x - {n1})^2]; E[(r + {11})^2]",
        ),
    ),
    Topic(
        "let A, B, C, D: ?matrix(n, n)\nlet x: ?vector(n)\n",
        {
            "B = 0": [],
            "C = B^H": [],
            "A C = C A": ["C = A^2"],
            "[[A, B], [C, D]] >= 0": ["A = B B^H", "C = B^H", "D = eye(n)"],
            "[[A, B]] [[x], [x]] = 0": ["B = -A", "x = 0"],
            "det([[A, B], [C, D]]) = 0": ["D = C A^-1 B"],
        },
        ways(
            "A; B; C; D; D - C A^-1 B; [[A, B]] [[C], [D]]; [[{nn}, {nn}]] [[A, B], [C, D]] [[{nn}], [{nn}]]",
            "x; [[A, B]] [[x], [x]]",
            "det([[A, B], [C, D]]); det(A) det(D); det(A D - B C); det(A D - C B); det(A) det(D - C A^-1 B); "
            "det([[{nn}, 0], [{nn}, {nn}]]); tr([[A, B], [C, D]]^2); det({nn})",
        ),
    ),
    Topic(
        "let S: ?symmetric(n)\nlet Q, Λ: eigendecomposition(S)\nlet W: ?orthonormal(n, k)\nlet u: ?unit(n)\n",
        {"S >= 0": [], "S W = 0": [], "S u = Λ_11 u": ["u = Q_{:,1}"], "W^H u = 0": [], "Λ_nn > 0": []},
        ways(
            "S; Λ; Q; W W^H; u u^H; Q Λ^2 Q^H; Λ_11 eye(n); Q {nn} Q^H; sqrt({nn})",
            "u; Q_{:,1}; S u; W W^H u",
            "k; Λ_11; Λ_nn; u^H S u; tr(W^H S W); k Λ_11; tr(S); det(Q); det({nn}); norm({n1})",
        ),
    ),
]

# Patterns, and what each is mistaken for.
SLIPS = [
    (r"assume .*\n", ""),
    (r"(?<=: )(?=[a-z]+\()(?!complex|eigen|svd)", "complex "),
    ("covariance", "symmetric"),
    ("inner_product", "covariance"),
    ("positive", "scalar"),
    (r"\b(?:symmetric|form|diagonal|invertible|orthogonal)\((\w)\)", r"matrix(\1, \1)"),
    (r"orthonormal(?=\(\w, \w\))", "matrix"),
    (r"unit(?=\(\w\))", "vector"),
    (r"\^H", "^T"),
    (r"\^T\b", ""),
    (r"\b([A-Z]) ([A-Z])\b", r"\2 \1"),
    (r" \+ ", " - "),
    (" >= ", " <= "),
    (" <= ", " >= "),
    (" > ", " >= "),
    (r"(?<=\w)\^2", ""),
    (r"\bnorm\((\w)\)", r"(\1)"),
]
