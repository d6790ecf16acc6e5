// The picture. Vectors are displacements from the mean, and the window reaches DATA.reach from it.

const HALF = 300;
const byId = (id) => document.getElementById(id);
const inWindow = (v) => [v[0] / DATA.reach[0], v[1] / DATA.reach[1]];
const size = (v) => Math.max(...inWindow(v).map(Math.abs));
const resized = (v, wanted) => times(wanted / size(v), v);
const pixel = (v) => inWindow(v).map((x, i) => ((i ? -HALF : HALF) * x).toFixed(1));
const steps = (from, to, count = 160) => Array.from({ length: count + 1 }, (_, k) => from + (to - from) * k / count);
const mix = (a, u, b, v) => plus(times(a, u), times(b, v));
const ellipse = (u, v) => steps(0, 2 * Math.PI).map((t) => mix(Math.cos(t), u, Math.sin(t), v));
const line = (through, along, half = 4) => [-half, half].map((t) => plus(through, resized(along, t)));
const short = (x, digits = 4) => {
  const rounded = Number(x.toPrecision(digits));
  return (Math.abs(x) < 1e7 ? String(rounded) : rounded.toExponential().replace("+", "")).replaceAll("-", "−");
};
const POINTS = DATA.groups.flatMap((group) => group.points);

// A curve of one point is a dot, since its ends are round.
function draw(id, curves) {
  byId(id).setAttribute("d", curves.map((curve) => `M${curve.map(pixel).join("L")}h0`).join(""));
  document.querySelector(`[data-for="${id}"]`)?.toggleAttribute("hidden", !curves.length);
}

function drawData() {
  DATA.groups.forEach((group, k) => draw(`group-${k}`, group.points.map((point) => [point])));
  const [[a, b]] = DATA.S;
  const factor = a ? [times(a ** -0.5, [a, b]), [0, Math.sqrt(DATA.detS / a)]] : [[0, 0], [0, Math.sqrt(DATA.S[1][1])]];
  draw("covariance", [ellipse(...factor)]);
}

function drawTicks(i, side) {
  const power = 10 ** Math.floor(Math.log10(DATA.reach[i]));
  const step = [0.5, 1, 2, 5].map((k) => k * power).find((k) => k > DATA.reach[i] / 3.5);
  const middle = Math.round(DATA.mean[i] / step);
  for (const value of steps(middle - 4, middle + 4, 8).map((k) => k * step)) {
    const place = 50 + 50 * (value - DATA.mean[i]) / DATA.reach[i], text = short(value, 15);
    if (Math.abs(place - 50) > 44 || text.length > 12 || Math.abs(middle) > 1e12) continue;
    const tick = Object.assign(document.createElement("span"), { className: `tick-${i}`, textContent: text });
    tick.style[side] = `${place}%`;
    byId("plot").append(tick);
  }
}

// In an orthogonal basis u, v, the curve is a circle, two pairs of hyperbolas, or two lines.
function drawForm({ vectors: [u, v], signs }) {
  const kind = signs[0] * signs[1], both = (curve) => [curve, curve.map((point) => times(-1, point))];
  const rays = kind < 0 ? [mix(1, u, 1, v), mix(1, u, -1, v)] : [];
  let curves = kind ? [ellipse(u, v)] : both(line(u, v));
  if (kind < 0) {
    const far = Math.asinh(4 / Math.min(...rays.map(size))) + 1;
    const branch = (a, b) => steps(-far, far, 400).map((t) => mix(Math.cosh(t), a, Math.sinh(t), b));
    curves = [...both(branch(u, v)), ...both(branch(v, u))];
  }
  draw("form", curves);
  draw("grip", curves);
  draw("cone", rays.map((ray) => line([0, 0], ray)));
  const across = resized(perpendicular(inWindow(v)).map((x, i) => x * DATA.reach[i]), 1);
  draw("kernel", kind ? [] : steps(-2, 2, 24).map((t) => line(times(t, across), v)));
}

function drawFrame(frame, radius) {
  const [u, v] = frame ? [frame.kept.axis, frame.dropped.axis] : [];
  const joins = frame ? POINTS.map((x) => [x, times(dot(dual([u, v])[0], x), u)]) : [];
  const tangents = (at, along) => [radius, -radius].map((r) => line(times(r, at), along, 0.22));
  draw("kept", frame ? [line([0, 0], u)] : []);
  draw("dropped", frame ? [line([0, 0], v)] : []);
  draw("joins", joins);
  draw("projections", joins.map((join) => join.slice(1)));
  draw("tangents", frame?.dropped.sign ? [...tangents(u, v), ...tangents(v, u)] : []);
}
