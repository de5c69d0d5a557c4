// The response curve, with its axes and its legend.

/**
 * @typedef {{low: number, high: number, isLog: boolean}} Scale
 * @typedef {{label: string, color: string, isSecond: boolean, values: number[]}} Curve
 */

const chart = element("svg", SVGSVGElement);
const CURVE_POINTS = 361;
const CHANNEL_COLORS = ["#ff8a70", "#5fd39a", "#6db5ff"];
const FIRST_COLOR = "#f0a060";
const SECOND_COLOR = "#8fd6f0";

/** The scale of the results, as it was last drawn. @type {Scale | undefined} */
let drawnScale;

/** How far along a scale a value is. @param {Scale} scale @param {number} x */
function share({ low, high, isLog }, x) {
  return isLog ? Math.log(Math.max(x, 0) / low) / Math.log(high / low) : (x - low) / (high - low);
}

/** The value that is a share `t` of the way along. @param {Scale} scale @param {number} t */
const along = ({ low, high, isLog }, t) => (isLog ? low * (high / low) ** t : low * (1 - t) + high * t);

/** The least of 1, 2 and 5 times a power of ten that is `least` or more. @param {number} least */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((digit) => digit * power >= least * 0.999) ?? 10);
}

/** Up to about `most` round values. @param {Scale} scale @param {number} most @param {boolean} isAngle */
function ticks(scale, most, isAngle) {
  const [low, high] = scale.isLog ? [Math.log10(scale.low), Math.log10(scale.high)] : [scale.low, scale.high];
  const least = (high - low) / most;
  const step = scale.isLog ? Math.ceil(least) : isAngle ? ([15, 30, 45].find((own) => own >= least) ?? 90) : roundStep(least);
  const first = Math.ceil(low / step - 1e-6);
  const values = Array.from({ length: Math.floor(high / step + 1e-6) - first + 1 }, (_, at) => (first + at) * step);
  return scale.isLog ? values.map((power) => 10 ** power) : values;
}

/** The usual range of the axis. One of distances also spans each light's range. @returns {Scale} */
function horizontal() {
  const { low, high, isLog, isLength } = look.entry.axis;
  const reaches = curvedEntries().flatMap(offered).filter((control) => control.isReach && isLength && low === 0);
  const ends = reaches.map((control) => Math.min(Math.ceil(1.1 * get(control)[0]), control.limit));
  return { low, high: Math.max(high, ...ends), isLog };
}

/**
 * A scale with round ends for these curves, less any pole, as `rimlight plot` has it.
 * @param {Curve[]} curves
 * @param {number[]} points
 * @returns {Scale}
 */
function vertical(curves, points) {
  /** How many times higher than the bulk of a curve a pole is. */
  const POLE = 40;
  const { isAngle, isLength } = look.entry.axis;
  const sorted = (/** @type {(x: number) => boolean} */ counts) =>
    curves.flatMap(({ values }) => values.filter((y, at) => Number.isFinite(y) && y !== 0 && counts(points[at]))).sort((a, b) => a - b);
  const values = sorted(() => true);
  let high = values.at(-1) ?? 1;
  // The highest value that is over 10° from a grazing angle.
  const steep = sorted((x) => Math.abs(Math.abs(x) - 90) > 10).at(-1) ?? high;
  const bulk = Math.max(values[Math.floor(values.length * 0.9)] ?? 1, 1);
  if (look.isLog) {
    // `rimlight plot` takes ranges up to 1e12.
    const shown = Math.min(Math.max(high, 1e-6), isLength ? POLE * bulk : Infinity, 1e12);
    const top = Math.ceil(Math.log10(shown) - 1e-3);
    const bottom = Math.floor(Math.log10(values.find((y) => y > 0) ?? 0.1));
    return { low: 10 ** Math.min(Math.max(bottom, top - 5), top - 1), high: 10 ** top, isLog: true };
  }
  if (isAngle && high > POLE * Math.max(steep, 1)) high = steep;
  const hasPole = isLength || (!isAngle && curves.some((curve) => curve.values[0] === high));
  if (hasPole && high > POLE * bulk) high = 2 * Math.floor(bulk);
  // Most curves stay between 0 and 1, and then the axis holds still while they are tuned.
  high = Math.max(high, high > 0.2 ? 1 : 1e-6);
  const low = Math.min(values[0] ?? 0, 0);
  const step = roundStep((high - low) / 6);
  return { low: step * Math.floor(low / step + 1e-3), high: step * Math.ceil(high / step - 1e-3), isLog: false };
}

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
  chart.replaceChildren(...parts, shape("svg", { ...box, viewBox: Object.values(box).join(" ") }, ...lines));
}
