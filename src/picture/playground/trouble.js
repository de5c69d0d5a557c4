// Results that are not finite: where they are, and what the audit says of them.

/** The least distance between two marks on the picture, as a share of its size, and the most marks. */
const MARK_SPACING = 0.2;
const MOST_MARKS = 8;

/**
 * Marks the picture, and says what the marks mean.
 * @param {number[][]} places
 * @param {boolean} isOnCurve
 */
function showTrouble(places, isOnCurve) {
  const apart = /** @type {number[][]} */ ([]);
  for (const [x, y] of places) {
    if (apart.length < MOST_MARKS && apart.every((own) => Math.hypot(own[0] - x, own[1] - y) > MARK_SPACING)) apart.push([x, y]);
  }
  $("#marks").replaceChildren(...apart.map(([x, y]) => make("i", { style: `left: ${100 * x}%; top: ${100 * y}%` })));
  const marked = [...(apart.length > 0 ? ["the picture"] : []), ...(isOnCurve ? ["the curve"] : [])].join(" and ");
  const text = marked && `The result is NaN or infinite at the magenta marks on ${marked}.`;
  if ($("#trouble").textContent === text) return;
  $("#trouble").textContent = text;
  if (text) $("#finding").querySelector("details")?.setAttribute("open", "");
}

/** Shows what the audit found in the chosen function, with a button that loads its witness. */
function describeFinding() {
  const { finding, controls } = look.entry;
  $("#finding").hidden = !finding;
  if (!finding) return;
  const values = finding.witness.map(({ name, numbers }) => `${name} = ${numbers.map(digits).join(", ")}`).join("; ");
  const load = make("button", {}, "Load its values");
  const settings = finding.witness.flatMap(({ name, numbers }) =>
    controls.filter((own) => own.name === name && own.example.length === numbers.length).map((control) => ({ control, numbers })));
  load.hidden = settings.length === 0;
  load.onclick = () => {
    keepInHistory();
    settings.forEach(({ control, numbers }) => set(control, valueOf(control, numbers)));
    changed();
  };
  $("#finding").replaceChildren(
    make(
      "details",
      {},
      make("summary", {}, ...prose(`The audit found ${finding.cause}.`)),
      make("p", {}, ...prose(`There is ${finding.text}${values && `, with ${values}`}.`)),
      make("p", { class: "line" }, ...prose(`To mend it: ${finding.cure}.`)),
    ),
    load,
  );
}
