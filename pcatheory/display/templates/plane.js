// PCA in the plane, in closed form. A vector is [x, y], and a matrix is a pair of rows.

// Relative to the terms of a sum, a result below this is 0.
const ROUNDING = 1e-12;
const KINDS = new Map([[1, "space"], [-1, "time"], [0, "kernel"]]);

const dot = (u, v) => u[0] * v[0] + u[1] * v[1];
const times = (a, v) => [a * v[0], a * v[1]];
const plus = (u, v) => [u[0] + v[0], u[1] + v[1]];
const apply = (M, v) => [dot(M[0], v), dot(M[1], v)];
const perpendicular = (v) => [-v[1], v[0]];

function sum(...terms) {
  const total = terms.reduce((a, b) => a + b);
  return Math.abs(total) > ROUNDING * Math.max(...terms.map(Math.abs)) ? total : 0;
}

const determinant = (M) => sum(M[0][0] * M[1][1], -M[0][1] * M[1][0]);
const square = (G, v) => sum(G[0][0] * v[0] * v[0], 2 * G[0][1] * v[0] * v[1], G[1][1] * v[1] * v[1]);

// The rows that give a point's coordinates in the basis u, v.
function dual([u, v]) {
  const area = dot(perpendicular(u), v);
  return [times(-1 / area, perpendicular(v)), times(1 / area, perpendicular(u))];
}

// An orthogonal basis that starts along the first of the candidates that is not null, with each ⟨v, v⟩.
// The second vector is the one that ⟨u, ·⟩ sends to 0. It is a unit vector too, unless it is in the kernel.
function orthogonalBasis(G, candidates) {
  const u = [...candidates, [1, 0], [0, 1], [1, 1]].find((v) => square(G, v));
  const length = Math.sqrt(Math.abs(square(G, u))), area = Math.sqrt(Math.abs(determinant(G)));
  const first = times(1 / length, u), sign = Math.sign(square(G, u));
  return {
    vectors: [first, times(1 / (area || 1), perpendicular(apply(G, first)))],
    signs: [sign, sign * Math.sign(determinant(G)) || 0],
  };
}

// The form for which these vectors are orthogonal, and have these squares.
function formOf(vectors, squares) {
  const [f, g] = dual(vectors);
  const entry = (i, j) => squares[0] * (f[i] * f[j]) + squares[1] * (g[i] * g[j]);
  return [[entry(0, 0), entry(0, 1)], [entry(0, 1), entry(1, 1)]];
}

// The entry of largest |Gᵢᵢ| vᵢ² is positive. In the kernel, the first entry that is not 0 is 1.
function oriented(G, v, sign) {
  if (!sign) return times(1 / (v[0] || v[1]), v);
  const weights = v.map((entry, i) => Math.abs(G[i][i]) * entry * entry);
  const sizes = weights.some(Boolean) ? weights : v.map(Math.abs);
  return times(Math.sign(v[sum(sizes[0], -sizes[1]) < 0 ? 1 : 0]), v);
}

// The eigenbasis of C = SG that is orthogonal for G ≠ 0, in the library's order, or null if there is none.
function pca(S, detS, G) {
  const C = S.map((row) => G.map((column) => sum(row[0] * column[0], row[1] * column[1])));
  const mean = sum(C[0][0], C[1][1]) / 2, halfGap = sum(C[0][0], -C[1][1]) / 2, det = detS * determinant(G);
  // The eigenvalues are mean ± root. Of the two formulas for root, take the one that does not cancel.
  const root = Math.sqrt(Math.max(0, det > 0 ? halfGap ** 2 + C[0][1] * C[1][0] : mean ** 2 - det));
  const offset = mean < 0 ? -root : root, large = mean + offset;
  // With both eigenvalues 0, C has an eigenbasis only if it is 0. Otherwise the data lie on the light cone.
  if (!large && C.flat().some(Boolean)) return null;
  // A column of C minus the other eigenvalue is an eigenvector. In a tie, every vector is one.
  const column = halfGap * offset >= 0 ? [halfGap + offset, C[1][0]] : [C[0][1], offset - halfGap];
  if (root && !square(G, column)) return null;  // on the light cone too, to rounding
  const { vectors, signs } = orthogonalBasis(G, root ? [column] : determinant(G) ? [] : [[0, 1]]);
  const axes = [large, large && det / large].map((eigenvalue, k) => (
    { eigenvalue: eigenvalue + 0, sign: signs[k], axis: oriented(G, vectors[k], signs[k]) }
  ));
  // Keep the first axis of space, or failing that the time axis that varies most.
  const kept = axes.find((axis) => axis.sign > 0) ?? axes[0];
  const ordered = signs[0] < 0 && signs[1] ? axes.toReversed() : axes;
  return { axes: ordered, kept, dropped: axes.find((axis) => axis !== kept), tie: !root && signs[0] === signs[1] };
}

// The mean of score² on the axis left out. S divides by N − 1, and a mean by N.
const loss = (frame, rows) => Math.abs(frame.dropped.eigenvalue) * (rows - 1) / rows;
