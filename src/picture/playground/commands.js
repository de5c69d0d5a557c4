// The commands that draw the same picture and the same curve.

/** @param {Control} control */
function pair(control) {
  const numbers = getNumbers(control);
  // In double quotes, `#` is plain to every shell.
  if (control.kind === "color") return `${control.name}=${isRgb(control) && !control.isSrgb && isHex(numbers) ? `"${toHex(numbers)}"` : numbers.map(digits)}`;
  return `${control.name}=${writeValue(control, numbers)}`;
}

/**
 * The pairs that give these controls their values. The command line starts from the examples, but
 * once it is given one field of a material, the others have their defaults.
 * @param {Control[]} controls
 */
function pairs(controls) {
  const changed = controls.filter((control) => control.isComputed || !same(getNumbers(control), control.example));
  const isNeeded = (/** @type {Control} */ control) =>
    control.material !== null &&
    changed.some((other) => other.material === control.material) &&
    !same(getNumbers(control), control.default ?? control.example);
  return controls.filter((control) => changed.includes(control) || isNeeded(control)).map(pair);
}

function previewCommand() {
  const { entry } = look;
  if (!entry.command) return undefined;
  const light = entry.isLit && isLightMoved() ? [`--light=${lightDirection()}`] : [];
  const result = entry.shown && entry.shown !== "picture" ? [`--result ${entry.shown}`] : [];
  const words = [entry.command.word, ...pairs(offered(entry)), ...entry.command.options, ...result, ...light];
  return `rimlight preview ${words.join(" ")} --output preview.png`;
}

function plotCommand() {
  const [groups, options] = [/** @type {string[][]} */ ([]), new Set()];
  for (const entry of curvedEntries()) {
    if (!entry.command) return undefined;
    groups.push([entry.command.word, ...pairs(offered(entry).filter((control) => movesCurve(entry, control)))]);
    entry.command.options.forEach((option) => options.add(option));
    if (entry.shown) options.add(`--result ${entry.shown}`);
  }
  // In `a b x=1` the pair goes to both functions, so one that has no pairs is named last.
  if (groups[0].length === 1 && groups[1]?.length > 1) groups.reverse();
  const { low, high, isLog } = horizontal();
  const scales = [`--range=${digits(low)}:${digits(high)}`, ...(isLog ? ["--log-x"] : [])];
  if (drawnScale?.isLog) scales.push("--log-y", `--y-range=${digits(drawnScale.low)}:${digits(drawnScale.high)}`);
  return `rimlight plot ${[...groups.flat(), ...options, ...scales].join(" ")} --output curve.svg`;
}
