// The form is G. Its curve ⟨x, x⟩ = ±radius² is drawn, with a handle on each vector of an orthogonal basis.

const state = { G: null, radius: 1, basis: null };
const HANDLES = [byId("handle-0"), byId("handle-1")];
const ENTRIES = [[0, 0], [0, 1], [1, 0], [1, 1]].map(([i, j]) => ({ i, j, box: byId(`g${i}${j}`) }));
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const EDGE = 0.93;
const diagonal = (a, b) => [[a, 0], [0, b]];

// A new form. The radius is 1 if that curve is easy to see, and otherwise a round number that makes it so.
function setForm(G, typedIn = null) {
  const largest = Math.max(...ENTRIES.map(({ i, j }) => Math.abs(G[i][j]) * DATA.reach[i] * DATA.reach[j]));
  const edge = Math.sqrt(largest);  // about the radius at which the curve would leave the window
  Object.assign(state, { G, radius: edge > 1.25 && edge < 5 ? 1 : Number((0.55 * edge).toPrecision(2)) });
  placeHandles([]);
  show(typedIn);
}

function placeHandles(candidates) {
  const { vectors: [u, v], signs } = orthogonalBasis(state.G, candidates);
  const second = signs[1] ? times(state.radius, v) : resized(v, EDGE);
  state.basis = { vectors: [times(state.radius, u), times(Math.sign(second[1]) || 1, second)], signs };
}

// A handle whose vector is out of sight waits at the edge.
function handleAt(k) {
  const vector = state.basis.vectors[k];
  return resized(vector, Math.min(size(vector), EDGE));
}

// The form follows, so that the two vectors stay orthogonal and on the curve. They must remain a basis.
function moveHandle(k, to) {
  const vectors = state.basis.vectors.with(k, resized(to, Math.min(size(to), EDGE)));
  const [u, v] = vectors.map(inWindow);
  if (!(size(to) > 0.02 && Math.abs(dot(perpendicular(u), v)) > 0.02 * Math.hypot(...u) * Math.hypot(...v))) return;
  state.basis.vectors = vectors;
  state.G = formOf(vectors, state.basis.signs.map((sign) => sign * state.radius ** 2));
  show();
}

function describe(frame) {
  if (!frame) return "The data lie along the light cone, so C has no eigenbasis, and there are no axes.";
  const [first, second] = frame.axes.map((axis) => axis.sign);
  if (frame.tie) return "The eigenvalues tie, so any orthogonal pair of axes would do as well.";
  if (!second) return "Degenerate: moving along the kernel costs nothing, so the kept axis is a regression line.";
  if (first !== second) return "Indefinite: a spacetime. The light cone lies between the space axis and the time axis.";
  return `${first > 0 ? "An inner product" : "Negative definite"}: at each axis, the curve runs parallel to the other axis.`;
}

function write(id, numbers) {
  const text = numbers.map((x) => short(x)).join(", ");
  byId(id).textContent = numbers.length > 1 ? `(${text})` : text || "–";
  byId(id).dataset.value = JSON.stringify(numbers);
}

function show(typedIn = null) {
  const { G, radius, basis } = state, frame = pca(DATA.S, DATA.detS, G);
  drawForm(basis);
  drawFrame(frame, radius);
  HANDLES.forEach((handle, k) => {
    const [x, y] = inWindow(handleAt(k)), axis = frame?.axes[k];
    Object.assign(handle.style, { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%` });
    handle.classList.toggle("waiting", !basis.signs[k] || size(basis.vectors[k]) > EDGE * 1.001);
    byId(`kind-${k}`).textContent = axis ? KINDS.get(axis.sign) + (axis === frame.kept ? ", kept" : "") : "–";
    write(`eigenvalue-${k}`, axis ? [axis.eigenvalue] : []);
    write(`axis-${k}`, axis?.axis ?? []);
  });
  write("loss", frame ? [loss(frame, DATA.rows)] : []);
  for (const { i, j, box } of ENTRIES) if (box !== typedIn) box.value = Number(G[i][j].toPrecision(4));
  const onSlider = G[0][0] === 1 && !G[0][1] && Math.abs(G[1][1]) <= 1;
  if (onSlider) byId("slider").value = -G[1][1];
  const button = document.querySelector(`[data-weight="${G[1][1]}"]`);
  const spoken = `s = ${short(G[1][1])}${button ? `, ${button.textContent}` : ""}`;
  byId("slider").setAttribute("aria-valuetext", onSlider ? spoken : "The form is not on the slider");
  byId("slider").classList.toggle("idle", !onSlider);
  byId("level").textContent = radius === 1 ? "" : ` × ${short(radius)}`;
  byId("status").textContent = describe(frame);
}

function pointed(event) {
  const box = byId("picture").getBoundingClientRect();
  const across = (event.clientX - box.left) / box.width, down = (event.clientY - box.top) / box.height;
  return [(2 * across - 1) * DATA.reach[0], (1 - 2 * down) * DATA.reach[1]];
}

function drag(event, k) {
  const offset = mix(1, handleAt(k), -1, pointed(event));
  event.preventDefault();
  HANDLES[k].focus({ preventScroll: true });
  HANDLES[k].setPointerCapture(event.pointerId);
  HANDLES[k].onpointermove = (moved) => moveHandle(k, plus(pointed(moved), offset));
  HANDLES[k].onlostpointercapture = () => { HANDLES[k].onpointermove = null; };
}

HANDLES.forEach((handle, k) => {
  handle.addEventListener("pointerdown", (event) => drag(event, k));
  handle.addEventListener("keydown", (event) => {
    const step = ARROWS[event.key]?.map((x, i) => x * DATA.reach[i] * (event.shiftKey ? 0.005 : 0.04));
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    moveHandle(k, plus(handleAt(k), step));
  });
});

// Taking hold of the curve brings the first handle there, and leaves the form as it is.
byId("grip").addEventListener("pointerdown", (event) => {
  placeHandles([pointed(event)]);
  show();
  drag(event, 0);
});
byId("grip").addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });

// A key or a click that leaves the thumb where it is sends no input, but must bring the form back to the slider.
const slide = () => setForm(diagonal(1, 0 - byId("slider").valueAsNumber));  // a bare minus would give −0
byId("slider").addEventListener("input", slide);
byId("slider").addEventListener("pointerup", slide);
byId("slider").addEventListener("keydown", (event) => {
  if (event.key in ARROWS || ["Home", "End", "PageUp", "PageDown"].includes(event.key)) slide();
});
for (const button of document.querySelectorAll("[data-weight]")) {
  button.addEventListener("click", () => setForm(diagonal(1, Number(button.dataset.weight))));
}
byId("standardized").addEventListener("click", () => setForm(diagonal(1 / DATA.S[0][0], 1 / DATA.S[1][1])));
byId("standardized").disabled = !(DATA.S[0][0] && DATA.S[1][1]);

for (const { i, j, box } of ENTRIES) {
  box.addEventListener("input", () => {
    const G = structuredClone(state.G), value = box.valueAsNumber;
    G[i][j] = G[j][i] = value;
    if (value === 0 ? G.flat().some(Boolean) : Math.abs(Math.log10(Math.abs(value))) <= 40) setForm(G, box);
    else byId("status").textContent = "G is unchanged. It takes numbers of size 1e−40 to 1e40, or 0, and not only zeros.";
  });
  box.addEventListener("blur", () => show());
}

drawData();
drawTicks(0, "left");
drawTicks(1, "bottom");
setForm(diagonal(1, 1));
