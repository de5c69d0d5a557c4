// Taking the look away: as a command, a link or code.

/** Each format's text, or nothing where the function has none. @type {Map<string, () => string | undefined>} */
const FORMATS = new Map([
  ["The shader's declarations", declarations],
  ["Command for the picture", previewCommand],
  ["Command for the curve", plotCommand],
  ["Link", address],
]);
for (const [name, language] of Object.entries(LANGUAGES)) FORMATS.set(name, () => codeIn(language));

const formatList = element("#format", HTMLSelectElement);

/** Uses the browser's storage, which it may deny a page. @param {(storage: Storage) => string | null | void} use */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** The format that the user chose last, on this visit or an earlier one. */
let chosenFormat = stored((storage) => storage.getItem("rimlight format"));

function chooseFormat() {
  chosenFormat = formatList.value;
  stored((storage) => storage.setItem("rimlight format", formatList.value));
  showText();
}

/** Lists the formats that the chosen functions have, and keeps the choice if it is among them. */
function listFormats() {
  const names = [...FORMATS].filter(([, write]) => write() !== undefined).map(([name]) => name);
  formatList.replaceChildren(...names.map((name) => new Option(name, name, false, name === chosenFormat)));
}

function showText() {
  const text = FORMATS.get(formatList.value)?.() ?? "";
  if (text === $("#text").textContent) return;
  $("#text").textContent = text;
  $("#copied").textContent = "";
}

async function copyText() {
  try {
    await navigator.clipboard.writeText($("#text").textContent ?? "");
    Object.assign($("#copied"), { className: "", textContent: "Copied." });
  } catch {
    getSelection()?.selectAllChildren($("#text"));
    const textContent = "The browser keeps this page from the clipboard. The text is selected, for you to copy.";
    Object.assign($("#copied"), { className: "message", textContent });
  }
}
