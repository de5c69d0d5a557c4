// The panel: what the function is, and a control for each thing that it reads.

/** Makes each control in the panel show the look. @type {(() => void)[]} */
let controlUpdates = [];

/**
 * A name, a line on what it does, its fields, and room for a message.
 * @param {Control} control
 * @param {() => boolean} isOffered
 */
function controlElement(control, isOffered) {
  const message = make("p", { class: "message", role: "alert" });
  /** @type {Editor} */
  const editor = {
    edit(change) {
      try {
        set(control, checked(control, change(get(control))));
        message.textContent = "";
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        message.textContent = error.message;
      }
      changed();
      return message.textContent === "";
    },
    restore(value) {
      set(control, value);
      message.append(` It stays at ${control.kind === "color" ? toHex(value) : value.map(digits).join(", ")}.`);
      changed();
    },
  };
  const fields = fieldsOf(control, editor);
  const undo = make("button", { class: "undo", "aria-label": `Reset ${control.name}` }, "reset");
  const whole = make(
    "div",
    { class: "control", role: "group", "aria-label": control.name, tabindex: -1 },
    make("div", { class: "row" }, make("span", { class: "name" }, control.name), undo),
    make("p", { class: "line" }, ...prose(control.line)),
    ...fields.map((field) => field.element),
    message,
  );
  undo.onclick = () => {
    // The button is about to go, and the keyboard's place should stay.
    whole.focus();
    editor.edit(() => valueOf(control, control.example));
    if (look.changed.delete(control)) changed();
  };
  controlUpdates.push(() => {
    whole.hidden = !isOffered();
    undo.hidden = !look.changed.has(control);
    fields.forEach((field) => field.show(get(control)));
  });
  return whole;
}

/** @param {Entry} entry @param {Control[]} controls */
const controlElements = (entry, controls) =>
  controls.map((control) => controlElement(control, () => offered(entry).includes(control)));

/** @param {string} selector @param {string} title @param {HTMLElement[]} controls */
function fillSection(selector, title, controls) {
  $(selector).replaceChildren(make("h2", {}, title), ...controls);
  controlUpdates.push(() => ($(selector).hidden = controls.every((control) => control.hidden)));
}

/** @param {Entry} entry */
function describe({ doc, remark, notes }) {
  const [first, ...rest] = doc.split("\n\n").map((paragraph) => make("p", {}, ...prose(paragraph)));
  const sentences = [...(remark ? [`on the sphere, ${remark}`] : []), ...notes];
  const varies = sentences.map((own) => make("p", { class: "line" }, ...prose(`${own[0].toUpperCase()}${own.slice(1)}.`)));
  const more = rest.length > 0 ? [make("details", {}, make("summary", {}, "More"), ...rest)] : [];
  $("#about").replaceChildren(first, ...varies, ...more);
}

/** Lists the functions whose curves can be drawn over this one's, with its own family first. */
function listComparable() {
  const groups = FAMILIES.toSorted((a, b) => Number(b.name === look.entry.family) - Number(a.name === look.entry.family))
    .map(({ name, entries }) => {
      const options = entries.filter((entry) => areComparable(look.entry, entry)).map((entry) => new Option(entry.id));
      return make("optgroup", { label: name }, ...options);
    })
    .filter((group) => group.children.length > 0);
  const list = element("#second", HTMLSelectElement);
  list.replaceChildren(new Option("nothing", ""), ...groups);
  list.value = look.second?.id ?? "";
  list.disabled = groups.length === 0;
}

/** Builds the panel for the chosen functions. */
function buildPanel() {
  const { entry, second } = look;
  controlUpdates = [];
  describe(entry);
  const own = entry.controls.filter((control) => !control.isLighting);
  const isMaterial = ["surface", "model"].includes(entry.family);
  fillSection("#own", isMaterial ? "Material" : "Values", controlElements(entry, own));
  const angles = entry.isLit ? LIGHT_ANGLES.map((angle) => controlElement(angle, () => true)) : [];
  const lighting = controlElements(entry, entry.controls.filter((control) => control.isLighting));
  fillSection("#light", "Light", [...angles, ...lighting]);
  listComparable();
  element("#log", HTMLInputElement).checked = look.isLog;
  $("#other").replaceChildren(...(second ? controlElements(second, second.controls.filter((own) => movesCurve(second, own))) : []));
}
