// The ranges of the curve's two axes, and their ticks.

/** @typedef {{low: number, high: number, isLog: boolean}} Scale */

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

/** The range of each light whose falloff is drawn. */
function reaches() {
  const { low, isLength } = look.entry.axis;
  const controls = isLength && low === 0 ? curvedEntries().flatMap(offered).filter((control) => control.isReach) : [];
  return controls.map((control) => get(control)[0]).filter((reach) => reach > 0);
}

/** The usual range of the axis. One of distances ends a little past the lights' ranges. @returns {Scale} */
function horizontal() {
  const { low, high, isLog } = look.entry.axis;
  const reach = Math.max(0, ...reaches());
  // `rimlight plot` takes ranges up to 1e12.
  return { low, high: reach > 0 ? Math.min(+(1.1 * reach).toPrecision(2), 1e12) : high, isLog };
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
  const NEAR_END = 0.97;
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
    // A falloff stays in view nearly to the end of its range.
    const nearEnds = reaches().flatMap((reach) => sorted((x) => x < NEAR_END * reach).filter((y) => y > 0).slice(0, 1));
    const lowest = Math.max(Math.min(top - 5, ...nearEnds.map((y) => Math.floor(Math.log10(y)))), top - 12);
    return { low: 10 ** Math.min(Math.max(bottom, lowest), top - 1), high: 10 ** top, isLog: true };
  }
  if (isAngle && high > POLE * Math.max(steep, 1)) high = steep;
  const hasPole = isLength || (!isAngle && curves.some((curve) => curve.values[0] === high));
  if (hasPole && high > POLE * bulk) high = 2 * Math.floor(bulk);
  // A screen shows no more than 1, and a highlight's peak would flatten the rest.
  if (look.entry.shown === "picture") high = Math.min(high, 2);
  // Most curves stay between 0 and 1, and then the axis holds still while they are tuned.
  high = Math.max(high, high > 0.2 ? 1 : 1e-6);
  const low = Math.min(values[0] ?? 0, 0);
  const step = roundStep((high - low) / 6);
  return { low: step * Math.floor(low / step + 1e-3), high: step * Math.ceil(high / step - 1e-3), isLog: false };
}
