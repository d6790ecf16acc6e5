"""Powers, norms, inner products, and the functions that can be called."""

from fractions import Fraction

from pcatheory._support.text import counted
from pcatheory.derivations import limits
from pcatheory.derivations.constructions.gradients import gradient
from pcatheory.derivations.constructions.moments import covariance, expectation, inner_product
from pcatheory.derivations.constructions.signs import constant_value, is_plainly_positive
from pcatheory.derivations.notation import lists
from pcatheory.derivations.notation.reader import Reader
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.idioms import ones
from pcatheory.derivations.terms.operations import Term, number
from pcatheory.derivations.terms.shapes import OUTCOME, SCALAR
from pcatheory.derivations.terms.trees import replaced, subterms
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.source import NotationError
from pcatheory.reading.formulas.words import ELEMENTARY, MOMENTS

_HALF = Fraction(1, 2)
_WITH_TWO_ARGUMENTS = {"ones": "ones(n, 1)", "grad": "grad(f, x)", "inner": "⟨u, v⟩", "Cov": "Cov(x, y)"}


def power(read: Reader, node: syntax.Power) -> Term:
    match node:
        case syntax.Power(syntax.Subscripted(syntax.Call("norm") as norm) as whole, syntax.Number(count)):
            if count and count % 2 == 0 and count <= limits.MOST_EXPONENT:
                return _squared_norm(read, norm, whole) ** int(count // 2)
        case syntax.Power(syntax.Call(function) as inner) if function in (*ELEMENTARY, "E"):
            text = read.quote(inner)
            if text.endswith(")") and not text.startswith("(") and inner.span[1] < node.span[1]:
                read.caution(f"in {read.quote(node)}, the power is taken after {function}")
    base, exponent = read.square(node.base, "a power or an inverse"), read(node.exponent)
    if exponent.dimensions and op.is_integer(exponent):
        if not is_plainly_positive(exponent):
            read.need(read.quote(node), unless_positive=base)
        return op.Power(base, exponent)
    value = constant_value(exponent)
    if value is None or value.denominator > 2:
        message = "an exponent is an integer, half of one, or a sum or product of integers and dimensions."
        raise NotationError(message, node.exponent.span)
    if abs(value) > limits.MOST_EXPONENT:
        raise NotationError(f"the limit for an exponent is {limits.MOST_EXPONENT}.", node.exponent.span)
    if value < 0 or value.denominator == 2:
        read.need(read.quote(node), unless_positive=base)
    if value.denominator == 2:
        if base.shape != SCALAR or base.is_complex:
            read.note("only what is Hermitian and ≥ 0 has a root here, and that root is ≥ 0")
        return op.Root(base) ** value.numerator
    if isinstance(base, op.Root) and base.is_norm and value % 2 == 0:
        return base.matrix ** (value.numerator // 2)
    return base**value.numerator


def call(read: Reader, node: syntax.Call) -> Term:
    name, first = node.function, node.arguments[0]
    if name in (*ELEMENTARY, *MOMENTS, "diag") and name in read.scope:
        raise NotationError(f"{name} is a dimension here, so it is no function. Rename it.", node.span)
    count = 2 if name in _WITH_TWO_ARGUMENTS else 1
    if len(node.arguments) != count and name != "diag" and (name, len(node.arguments)) != ("Cov", 1):
        example = f", as in {_WITH_TWO_ARGUMENTS[name]}" if count == 2 else ""
        raise NotationError(f"{name} takes {counted(count, 'argument')}{example}.", node.span)
    match name:
        case "eye":
            return op.Identity(read.dimension(first))
        case "ones":
            return ones(read.dimension(first), read.dimension(node.arguments[1]))
        case "tr":
            return op.Trace(read.square(first, name))
        case "det":
            return op.Determinant(read.square(first, name))
        case "sqrt":
            return power(read, syntax.Power(first, syntax.Number(_HALF, span=node.span), span=node.span))
        case "norm":
            return _norm(read, node)
        case "inner":
            return _inner_product(read, node, None)
        case "diag":
            return lists.diag(read, node)
        case "grad":
            return _gradient(read, node)
        case "E" | "Var" | "Cov":
            return _moment(read, node)
        case "cosh" | "sinh" | "tanh":
            return _hyperbolic(read, node)
        case "conj" | "Re" | "Im":  # these come only from LaTeX
            return _complex_part(name, read(first))
    return _elementary(read, node)


def _complex_part(name: str, term: Term) -> Term:
    if name == "conj":
        return term.conjugate()
    if name == "Re":
        return number(_HALF) * (term + term.conjugate())
    return number(_HALF) * op.ImaginaryUnit() * (term.conjugate() - term)


def _norm(read: Reader, node: syntax.Call) -> Term:
    term = read(node.arguments[0])
    if node.spelling == "2" and 1 not in term.shape:
        raise NotationError("a matrix's 2-norm is not available. ‖A‖ is the Frobenius norm.", node.span)
    if node.spelling == "F" and term.shape[1] == 1 and read.scope.shape_of("F") == (term.shape[0],) * 2:
        read.caution("‖x‖_F is the Frobenius norm. The norm under your F is ‖x‖_{(F)}")
    return op.Root(term.squared_norm(), is_norm=True)


def under_form(read: Reader, measure: syntax.Call, node: syntax.Subscripted) -> Term:
    """‖u‖_G or ⟨u, v⟩_G."""
    if measure.function == "inner":
        return _inner_product(read, measure, _form(read, node))
    square, form = _squared_norm(read, measure, node), _form(read, node)
    if not (isinstance(form, op.Symbol) and form.variable.kind in ("covariance", "inner_product")):
        read.need(read.quote(node))
    return op.Root(square)


def _squared_norm(read: Reader, norm: syntax.Call, node: syntax.Subscripted) -> Term:
    """It takes no root, so under an indefinite form it may be negative."""
    if len(norm.arguments) > 1 or norm.spelling in ("F", "2"):
        raise NotationError("a norm under a form is written ‖u‖_G.", node.span)
    term = read(norm.arguments[0])
    return inner_product(term, term, _form(read, node))


def _form(read: Reader, node: syntax.Subscripted) -> Term | None:
    match node.subscripts:
        case [syntax.Packed("F") as below] if "F" in read.scope:
            message = "this could mean Frobenius, or your F. Leave it out, or write _{(F)}."
            raise NotationError(message, below.span)
        case [syntax.Packed("F" | "2")]:
            return None
        case [syntax.Packed(text) as below] if text in read.scope:
            return read(syntax.Name(text, span=below.span))
        case [below] if not isinstance(below, syntax.Packed | syntax.Number):
            return read(below)
    message = "the only norms are the Euclidean one and that under a declared form G, which is ‖x‖_G."
    raise NotationError(message, node.subscripts[0].span)


def _inner_product(read: Reader, node: syntax.Call, form: Term | None) -> Term:
    left, right = read.alike(node.arguments, "paired with")
    if left.is_complex or right.is_complex:
        read.caution("⟨u, v⟩ is uᴴv: it conjugates its first argument")
    return inner_product(left, right, form)


def _real_argument(read: Reader, node: syntax.Call) -> Term:
    argument = read.scalar(node.arguments[0], f"the argument of {node.function}")
    if argument.is_complex:
        read.need(f"{read.quote(node)} with a real argument")
    return argument


def _hyperbolic(read: Reader, node: syntax.Call) -> Term:
    growing = op.Exp(_real_argument(read, node))
    even, odd = growing + growing**-1, growing - growing**-1
    if node.function == "tanh":
        return odd * even**-1
    return number(_HALF) * (odd if node.function == "sinh" else even)


def _elementary(read: Reader, node: syntax.Call) -> Term:
    argument = _real_argument(read, node)
    if any(isinstance(part, op.ImaginaryUnit) for part in subterms(argument)):
        raise NotationError(f"{node.function} takes a real number, and this has i in it.", node.span)
    match node.function:
        case "exp":
            return op.Exp(argument)
        case "sin":
            return op.Sin(argument)
        case "cos":
            return op.Cos(argument)
        case "tan":
            read.need(read.quote(node))
            return op.Sin(argument) * op.Cos(argument) ** -1
        case "log":
            read.caution("log is the natural logarithm")
    read.need(read.quote(node), unless_positive=argument)
    return op.Log(argument)


def _moment(read: Reader, node: syntax.Call) -> Term:
    if not read.scope.has_random:
        message = f"{node.function} needs something random. Declare it as in `let x: random vector(n)`."
        raise NotationError(message, node.span)
    terms = read.each(node.arguments)
    if not any(OUTCOME in term.indices for term in terms):
        read.caution(f"nothing in {read.quote(node)} is random")
    read.caution("the expectations are assumed to exist")
    return expectation(terms[0]) if node.function == "E" else covariance(terms[0], terms[-1])


def _gradient(read: Reader, node: syntax.Call) -> Term:
    name = node.arguments[1]
    function, part = read.each(node.arguments)
    if function.shape != SCALAR:
        read.scalar(node.arguments[0], "what grad differentiates")
    unknown = _unknown_in(part)
    if not unknown or unknown.is_complex or OUTCOME in unknown.indices:
        message = "grad's second argument must be a name that is declared, real and not random."
        raise NotationError(message, name.span)
    if any(unknown.variable in read.scope.origins.get(each, ()) for each in function.variables):
        message = "another name in this function is declared in terms of this one, and cannot be held still."
        raise NotationError(message, name.span)
    if unknown.shape != SCALAR and (unknown.variable.is_hermitian or unknown.variable.kind == "diagonal"):
        read.note(f"grad varies each entry of {read.quote(name)} alone, as in a matrix of no special kind")
    whole = gradient(function, unknown)
    for term in subterms(whole.formula):
        match term:
            case op.Kink(_, base) if base.shape == SCALAR and not isinstance(base, op.Root):
                read.need(f"{read.quote(node)} with no base of a power in it being 0")
            case op.Kink() | op.Inverse(op.Root()) if unknown.variable in term.variables:
                read.need(f"{read.quote(node)} with no determinant, root or norm in it being 0")
    return replaced(part, {unknown: whole})


def _unknown_in(part: Term) -> op.Symbol | None:
    """The variable, if the term is one, or is a row, a column or an entry of one."""
    match part:
        case op.Symbol():
            return part
        case op.Product(inner, op.UnitVector()) | op.Product(op.Transpose(op.UnitVector()), inner):
            return _unknown_in(inner)
    return None
