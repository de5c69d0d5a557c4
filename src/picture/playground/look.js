// All that the user has chosen. The fields, the picture, the texts and the address follow from it.

const look = {
  entry: DATA.functions[0],
  /** The function whose curve is drawn over it. @type {Entry | undefined} */
  second: undefined,
  /** The last that was chosen for that, which returns wherever it suits. @type {Entry | undefined} */
  wantedSecond: undefined,
  isLog: false,
  /** Every value that was changed, of any function or of the light. @type {Map<Control, number[]>} */
  changed: new Map(),
};

/** @param {Control} control */
const get = (control) => look.changed.get(control) ?? valueOf(control, control.example);

/** @param {Control} control */
const getNumbers = (control) => (look.changed.has(control) ? numbersOf(control, get(control)) : control.example);

/** @param {Control} control @param {number[]} value */
function set(control, value) {
  if (!control.isComputed && same(value, valueOf(control, control.example))) look.changed.delete(control);
  else look.changed.set(control, value);
}

/** The controls that a function reads with its present choices. @param {Entry} entry */
function offered(entry) {
  const chosen = entry.controls.flatMap((control) => control.choices.filter(({ value }) => value === get(control)[0]));
  const isIdle = (/** @type {Control} */ control) => chosen.some((choice) => choice.idle.includes(control.name));
  return entry.controls.filter((control) => !isIdle(control) && (!control.isHidden || look.changed.has(control)));
}

/** A function's row of arguments. @param {Entry} entry */
function rowOf(entry) {
  const row = [...entry.row];
  for (const control of entry.controls.filter((own) => !own.isComputed || look.changed.has(own))) {
    const numbers = getNumbers(control);
    // The command line normalises a direction too.
    const length = control.kind === "direction" ? Math.hypot(...numbers) : 1;
    numbers.forEach((x, at) => (row[control.column + at] = x / length));
  }
  return row;
}

const isLightMoved = () => LIGHT_ANGLES.some((angle) => look.changed.has(angle));

/** The unit vector towards the light, to the digits that a command has. At first it is the command line's. */
function lightDirection() {
  if (!isLightMoved()) return DATA.light;
  const [azimuth, elevation] = LIGHT_ANGLES.map((angle) => get(angle)[0] * RADIANS);
  const level = Math.cos(elevation);
  return [Math.sin(azimuth) * level, Math.sin(elevation), Math.cos(azimuth) * level].map((x) => +x.toFixed(6));
}

/** Whether two functions' curves can share an axis. @param {Entry} a @param {Entry} b */
const areComparable = (a, b) => a !== b && a.axis.label === b.axis.label && a.axis.note === b.axis.note;

/** The functions whose curves are drawn. */
const curvedEntries = () => (look.second ? [look.entry, look.second] : [look.entry]);

/** Goes to a function. Going to the second swaps the two. @param {Entry} entry */
function choose(entry) {
  const second = entry === look.second ? look.entry : look.wantedSecond;
  Object.assign(look, { entry, wantedSecond: second });
  look.second = second && areComparable(entry, second) ? second : undefined;
}

/** Whether a control counts in the curve, which sets its own directions. @param {Entry} entry @param {Control} control */
const movesCurve = ({ axis }, control) => control.name !== axis.name && !(axis.isTurn && control.kind === "direction");
