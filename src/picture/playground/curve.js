// The response curve, with its axes and its legend.

/** @typedef {{label: string, color: string, isSecond: boolean, values: number[]}} Curve */

const chart = element("svg", SVGSVGElement);
const CURVE_POINTS = 361;
const CHANNEL_COLORS = ["#ff8a70", "#5fd39a", "#6db5ff"];
const FIRST_COLOR = "#f0a060";
const SECOND_COLOR = "#8fd6f0";

/** The scale of the results, as it was last drawn. @type {Scale | undefined} */
let drawnScale;

/** A function's curves: one if it gives a number or a grey. @param {Entry} entry @param {number[]} points @returns {Curve[]} */
function curvesOf(entry, points) {
  const parts = trace(entry, points);
  const isSecond = entry === look.second;
  const isGrey = parts.every((values) => values.every((y, at) => Math.abs(y - parts[0][at]) <= 1e-3 * Math.abs(y)));
  if (parts.length === 1 || (entry.axis.isColor && isGrey)) {
    return [{ label: entry.id, color: isSecond ? SECOND_COLOR : FIRST_COLOR, isSecond, values: parts[0] }];
  }
  return parts.map((values, at) => ({ label: entry.axis.parts[at], color: CHANNEL_COLORS[at], isSecond, values }));
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS(chart.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** Names each curve, or each function if there are two. @param {Curve[]} curves */
function drawLegend(curves) {
  const keys = !look.second ? curves : curvedEntries().map((entry) => {
    const own = curves.filter((curve) => curve.isSecond === (entry === look.second));
    return { ...own[0], label: entry.id, color: own.length === 1 ? own[0].color : "inherit" };
  });
  const items = keys.map(({ label, color, isSecond }) =>
    make("span", { class: isSecond ? "second" : "" }, make("i", { style: `color: ${color}` }), label));
  $("#legend").replaceChildren(...items, look.entry.axis.note ?? "");
}

/** Draws the curves, and tells whether any of their values is not finite. */
function drawCurve() {
  const { axis } = look.entry;
  const x = horizontal();
  const points = Array.from({ length: CURVE_POINTS }, (_, at) => along(x, at / (CURVE_POINTS - 1)));
  const curves = curvedEntries().flatMap((entry) => curvesOf(entry, points));
  const y = (drawnScale = vertical(curves, points));
  drawLegend(curves);

  const label = (/** @type {number} */ value) =>
    (value !== 0 && Math.abs(value) < 1e-3 ? (+digits(value)).toExponential() : digits(value)).replace(/^-/, "−");
  const [top, bottom, right] = [10, chart.clientHeight - 36, chart.clientWidth - 14];
  const yTicks = ticks(y, Math.min(Math.max((bottom - top) / 28, 2), 7), false);
  const left = 10 + 7 * Math.max(3, ...yTicks.map((value) => label(value).length));
  const [width, height] = [Math.max(right - left, 1), Math.max(bottom - top, 1)];
  const parts = [];
  for (const value of ticks(x, Math.max(width / 44, 2), axis.isAngle)) {
    const at = left + width * share(x, value);
    parts.push(shape("line", { x1: at, x2: at, y1: top, y2: bottom }));
    parts.push(shape("text", { class: "x", x: at, y: bottom + 14, "text-anchor": "middle" }, label(value) + (axis.isAngle ? "°" : "")));
  }
  for (const value of yTicks) {
    const at = bottom - height * share(y, value);
    parts.push(shape("line", { x1: left, x2: right, y1: at, y2: at }));
    parts.push(shape("text", { class: "y", x: left - 5, y: at, dy: 4, "text-anchor": "end" }, label(value)));
  }
  const title = axis.label.replace(" (degrees)", "").replace(/^angle between (.*) and /, width < 260 ? "$1 to " : "$&");
  parts.push(shape("text", { x: left + width / 2, y: bottom + 30, "text-anchor": "middle" }, title));

  const lines = curves.map(({ values, color, isSecond }) => {
    const steps = values.map((value, at) => {
      if (Number.isNaN(value)) return "";
      const up = Math.min(Math.max(share(y, value), -2), 3);
      const pen = Number.isNaN(values[at - 1] ?? NaN) ? "M" : "L";
      return `${pen}${(left + (width * at) / (CURVE_POINTS - 1)).toFixed(2)},${(bottom - height * up).toFixed(2)}`;
    });
    return shape("path", { d: steps.join(""), stroke: color, class: isSecond ? "second" : "first" });
  });
  // An inner picture clips the curves to the box, less half a line's width.
  const box = { x: left - 1, y: top - 1, width: width + 2, height: height + 2 };
  for (const reach of new Set(reaches())) {
    const at = left + width * share(x, reach);
    parts.push(shape("line", { class: "reach", x1: at, x2: at, y1: top, y2: bottom }));
    parts.push(shape("text", { class: "reach", x: at - 4, y: top + 11, "text-anchor": "end" }, `range ${label(reach)}`));
  }
  const across = (/** @type {number} */ at) => left + (width * at) / (CURVE_POINTS - 1);
  const holes = points.map((_, at) => at).filter((at) => curves.some(({ values }) => !Number.isFinite(values[at])));
  const marks = holes.map((at) => shape("circle", { class: "mark", cx: across(at), cy: bottom, r: 4 }));
  const pointer = shape("g", { id: "pointer" });
  chart.replaceChildren(...parts, shape("svg", { ...box, viewBox: Object.values(box).join(" ") }, ...lines), ...marks, pointer);

  chart.onpointerleave = (event) => event.pointerType === "mouse" && pointer.replaceChildren();
  chart.onpointermove = chart.onpointerdown = (event) => {
    const part = (event.clientX - chart.getBoundingClientRect().left - left) / width;
    const at = Math.round(Math.min(Math.max(part, 0), 1) * (CURVE_POINTS - 1));
    const short = (/** @type {number} */ value) => label(+value.toPrecision(4));
    const rows = [{ color: "currentColor", text: short(points[at]) + (axis.isAngle ? "°" : "") }, ...curves.map(({ color, values }) => ({ color, text: short(values[at]) }))];
    const side = part > 0.5 ? { x: across(at) - 6, "text-anchor": "end" } : { x: across(at) + 6, "text-anchor": "start" };
    pointer.replaceChildren(
      shape("line", { x1: across(at), x2: across(at), y1: top, y2: bottom }),
      ...rows.map(({ color, text }, row) => shape("text", { ...side, y: top + 26 + 14 * row, fill: color }, text)),
    );
  };
  return holes.length > 0;
}
