// The look in the page's address: #function=rim&azimuth=40&rim.power=2

/** Each control by its key in the address. @type {Map<string, Control>} */
const KEYS = new Map(LIGHT_ANGLES.map((angle) => [angle.name, angle]));
for (const entry of DATA.functions) {
  for (const control of entry.controls) KEYS.set(`${entry.id}.${control.name}`, control);
}

/** The address of the present look. */
function address() {
  const pairs = new URLSearchParams({ function: look.entry.id });
  if (look.second) pairs.set("second", look.second.id);
  if (look.isLog) pairs.set("scale", "log");
  for (const [key, control] of KEYS) {
    if (look.changed.has(control)) pairs.set(key, writeValue(control, get(control)));
  }
  return new URL(`#${String(pairs).replaceAll("%2C", ",")}`, location.href).href;
}

/** @param {string} id */
function entryNamed(id) {
  const entry = ENTRIES.get(id);
  if (entry) return entry;
  throw new Refusal("This page has no such function.");
}

/** @param {string} key @param {string} text */
function readPair(key, text) {
  const control = KEYS.get(key);
  if (control) set(control, readValue(control, text));
  else if (key === "function") look.entry = entryNamed(text);
  else if (key === "second") look.second = entryNamed(text);
  else if (key === "scale" && text === "log") look.isLog = true;
  else throw new Refusal("This page has no such setting.");
}

/** Takes the whole look from the address, and says what it had to leave out. */
function readAddress() {
  clearTimeout(addressTimer);
  Object.assign(look, { entry: DATA.functions[0], second: undefined, isLog: false, changed: new Map() });
  const problems = [];
  for (const [key, text] of new URLSearchParams(location.hash.slice(1))) {
    try {
      readPair(key, text);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problems.push(`Left out of the address: ${key}=${text}. ${error.message}`);
    }
  }
  if (look.second && !areComparable(look.entry, look.second)) {
    problems.push(`The curves of ${look.entry.id} and ${look.second.id} have no axis in common.`);
    look.second = undefined;
  }
  look.wantedSecond = look.second;
  return problems.join(" ");
}

// Safari throws past 100 changes of the address in 30 seconds. So a burst is written at once, and
// after it one change in each pause.
const ADDRESS_PAUSE_MS = 400;
const ADDRESS_BURST = 20;
let addressFreeAt = -Infinity;
let addressTimer = 0;

function writeAddress() {
  clearTimeout(addressTimer);
  const now = performance.now();
  if (now < addressFreeAt) {
    // A link or Back changes the address a moment before `hashchange` cancels this timer.
    const before = location.href;
    addressTimer = setTimeout(() => location.href === before && writeAddress(), addressFreeAt - now);
  } else if (address() !== location.href) {
    addressFreeAt = Math.max(addressFreeAt, now - ADDRESS_BURST * ADDRESS_PAUSE_MS) + ADDRESS_PAUSE_MS;
    history.replaceState(null, "", address());
  }
}

/** Leaves the present look in the history, for the browser's Back to return to. */
function keepInHistory() {
  history.replaceState(null, "", address());
  history.pushState(null, "", address());
}
