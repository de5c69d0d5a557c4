// Finding a function: by its family, or by words of its name, its comment or its controls.

const chooser = element("dialog", HTMLDialogElement);
const search = element("#search", HTMLInputElement);

/** A stop after an initial or before a number ends no sentence. @param {Entry} entry */
const firstSentence = (entry) => entry.doc.replace(/\s+/g, " ").replaceAll("`", "").split(/(?<=[a-z)]{2}\.) (?!\d)/)[0];

/** The words that are searched for, in lower case. */
const searched = () => search.value.toLowerCase().split(/\s+/).filter(Boolean);

/** 0 is the very name, 1 has the words in its name, 2 has them elsewhere, and 3 lacks one. @param {Entry} entry */
function distanceFromSearch(entry) {
  const words = searched();
  const has = (/** @type {string} */ text) => words.every((word) => text.toLowerCase().includes(word));
  const all = [entry.id, entry.family, entry.doc, ...entry.controls.map((control) => control.name)].join(" ");
  return [words.join("_") === entry.id.toLowerCase(), has(entry.id), has(all), true].indexOf(true);
}

/** @param {Entry} entry */
function entryButton(entry) {
  const parts = [make("span", { class: "name" }, entry.id), make("span", { class: "line" }, firstSentence(entry))];
  const button = make("button", { value: entry.id, "aria-current": String(entry === look.entry) }, ...parts);
  button.onclick = () => {
    chooser.close();
    openEntry(entry);
  };
  return button;
}

/** Lists what fits the search, best first. */
function listFound() {
  const families = FAMILIES.map((family) => {
    const near = family.entries.filter((entry) => distanceFromSearch(entry) < 3);
    return { ...family, entries: near.sort((a, b) => distanceFromSearch(a) - distanceFromSearch(b)) };
  }).filter((family) => family.entries.length > 0);
  families.sort((a, b) => distanceFromSearch(a.entries[0]) - distanceFromSearch(b.entries[0]));
  const items = families.flatMap(({ name, summary, entries }) => [
    make("h2", {}, name, " ", make("span", {}, summary)),
    ...entries.map(entryButton),
  ]);
  $("#found").replaceChildren(...(items.length > 0 ? items : [make("p", {}, `Nothing has “${search.value}”.`)]));
  $("#found").scrollTop = 0;
}

function openChooser() {
  search.value = "";
  listFound();
  chooser.showModal();
  $("#found [aria-current=true]").scrollIntoView({ block: "center" });
}

/** The arrows go through the list, and Enter in the search takes the first. @param {KeyboardEvent} event */
function steerChooser(event) {
  const stops = [search, ...$("#found").querySelectorAll("button")];
  const at = stops.findIndex((stop) => stop === event.target);
  if (event.key === "ArrowDown") stops[at + 1]?.focus();
  else if (event.key === "ArrowUp") stops[at - 1]?.focus();
  else if (event.key === "Enter" && at === 0) stops[1]?.click();
  else return;
  event.preventDefault();
}

/** Goes to a neighbour in the list of families. @param {number} by */
function openNeighbour(by) {
  const all = FAMILIES.flatMap((family) => family.entries);
  openEntry(all[(all.indexOf(look.entry) + by + all.length) % all.length]);
}
