from pcatheory import exact
from pcatheory.course.judges import Part, judging, require


def check_direction(rows: Part, direction: Part) -> None:
    """By `every-flag`, a direction can come first exactly if it is in the range of S."""
    table, vector = rows.exact(None, 2), direction.exact(2)
    require(len(set(map(tuple, table.tolist()))) > 1, "Claim A is about rows that are not all equal.")
    require(any(vector), "`direction` is 0, which has no direction.")
    covariance = exact.covariance(table).matrix
    require(
        covariance.rank() < 2,
        "Claim A holds for these rows: they spread over the whole plane, so any direction can be put first.",
    )
    require(
        covariance.row_join(vector).rank() == 2,
        "Claim A holds for this direction: the rows spread along it, so it is first for every inner product.",
    )


def check_basis(covariance: Part, basis: Part) -> None:
    """By `attainable-bases`, a basis can be the axes exactly if its scores are uncorrelated."""
    matrix, columns = covariance.exact(2, 2), basis.exact(2, 2)
    require(matrix.is_symmetric(), "`covariance` is not symmetric, so it is no covariance.")
    require(
        matrix.is_positive_semidefinite,
        "`covariance` gives some direction a negative variance, so it is no covariance.",
    )
    require(matrix.rank() == 2, "Claim B is about a covariance that is invertible.")
    require(columns.rank() == 2, "The columns of `basis` are not independent.")
    require((columns.T * columns)[0, 1].equals(0), "Claim B is about columns that are perpendicular.")
    require(
        not (columns.inv() * matrix * columns.inv().T)[0, 1].equals(0),
        "Claim B holds for this basis: its scores are uncorrelated, and the Euclidean form has these axes.",
    )


def check(rows: Part, direction: Part, covariance: Part, basis: Part) -> str:
    with judging(rows, direction):
        check_direction(rows, direction)
    with judging(covariance, basis):
        check_basis(covariance, basis)
    return "The data fix the span of the axes with variance, and that scores are uncorrelated."
