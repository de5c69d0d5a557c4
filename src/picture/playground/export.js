// Taking the look away: as a command, a link or code.

/** Each format's text, or nothing where the function has none. @type {Map<string, () => string | undefined>} */
const FORMATS = new Map([
  ["Command for the picture", previewCommand],
  ["Command for the curve", plotCommand],
  ["Link", address],
]);
for (const [name, language] of Object.entries(LANGUAGES)) FORMATS.set(name, () => codeIn(language));

const formatList = element("#format", HTMLSelectElement);

/** Lists the formats that the chosen functions have, and keeps the choice if it is among them. */
function listFormats() {
  const chosen = formatList.value;
  const names = [...FORMATS].filter(([, write]) => write() !== undefined).map(([name]) => name);
  formatList.replaceChildren(...names.map((name) => new Option(name, name, false, name === chosen)));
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
