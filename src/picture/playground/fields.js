// The inputs that one control is made of.

/**
 * How an input changes its control.
 * @typedef {object} Editor
 * @property {(change: (value: number[]) => number[]) => boolean} edit Applies a change, or says why not.
 * @property {(value: number[]) => void} restore Goes back to a value, and adds that to the message.
 */

/**
 * Inputs, and how to make them show a value.
 * @typedef {{element: HTMLElement, show: (value: number[]) => void}} Field
 */

/** What a slider spans. @typedef {Pick<Control, "kind" | "low" | "high">} Span */

/** The steps of a slider whose range spans orders of magnitude. */
const SCALE_STEPS = 100;

/** How many pixels a finger moves before it counts as sliding or as scrolling. */
const TOUCH_SLOP = 8;

/** Colours whose strength was not set by itself, but came with their linear numbers. @type {WeakSet<number[]>} */
const typedAsLinear = new WeakSet();

/**
 * A box that applies its text as it is typed. While the text is no value, the control has the one
 * from before the typing, and the box goes back to that when it is left.
 * @param {Control} control
 * @param {Editor} editor
 * @param {Record<string, string>} attributes
 * @param {(text: string, value: number[]) => number[]} read
 * @param {(value: number[]) => string} write
 */
function textBox(control, editor, attributes, read, write) {
  const box = make("input", { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes });
  /** @type {number[] | undefined} */
  let beforeTyping;
  const show = (/** @type {number[]} */ value) => {
    if (beforeTyping) return;
    box.value = write(value);
    box.ariaInvalid = "false";
  };
  const finish = () => {
    beforeTyping = undefined;
    show(get(control));
  };
  box.oninput = () => {
    const before = (beforeTyping ??= get(control));
    const isValue = editor.edit(() => read(box.value, before));
    box.ariaInvalid = String(!isValue);
    if (!isValue) editor.restore(before);
  };
  box.onblur = box.onchange = finish;
  return { box, show, finish };
}

/**
 * Where a slider's positions are: in round steps, from 41 to 410 of them.
 * @param {Span} span
 */
function track({ kind, low, high }) {
  if (kind === "scale" && low < high) {
    const scale = { low, high, isLog: true };
    const position = (/** @type {number} */ x) => Math.max(SCALE_STEPS * share(scale, x), 0);
    const value = (/** @type {number} */ at) => (at >= SCALE_STEPS ? high : +along(scale, at / SCALE_STEPS).toPrecision(3));
    return { min: 0, max: SCALE_STEPS, step: 1, position, value };
  }
  const step = kind === "whole" ? 1 : +digits(10 ** Math.floor(Math.log10((high - low || 1) / 41)));
  const [min, max] = [Math.ceil(low / step - 1e-6), Math.floor(high / step + 1e-6)].map((count) => +digits(count * step));
  return { min, max, step, position: Number, value: (/** @type {number} */ at) => +digits(at) };
}

/**
 * Reports a slider's moves. A browser moves the thumb as soon as a finger lands, even one that is
 * about to scroll the panel. So a touch counts only once it goes sideways, or ends as a tap.
 * @param {HTMLInputElement} slider
 * @param {(position: number) => void} move
 * @param {() => void} putBack Makes the slider show its control's value again.
 */
function onSlide(slider, move, putBack) {
  /** @type {{x: number, y: number, gesture: "tap" | "slide" | "scroll", position?: number} | undefined} */
  let touch;
  slider.oninput = () => {
    if (!touch || touch.gesture === "slide") return move(slider.valueAsNumber);
    touch.position = slider.valueAsNumber;
    putBack();
  };
  /** @param {"touchstart" | "touchmove" | "touchend" | "touchcancel"} type @param {(finger: Touch) => void} handle */
  const on = (type, handle) => slider.addEventListener(type, (event) => handle(event.changedTouches[0]), { capture: true, passive: true });
  on("touchstart", ({ clientX, clientY }) => (touch = { x: clientX, y: clientY, gesture: "tap" }));
  on("touchmove", ({ clientX, clientY }) => {
    if (touch?.gesture !== "tap") return;
    const [across, down] = [clientX - touch.x, clientY - touch.y].map(Math.abs);
    if (Math.max(across, down) > TOUCH_SLOP) touch.gesture = across > down ? "slide" : "scroll";
  });
  // The browser cancels the pointer when it starts to scroll.
  slider.onpointercancel = () => touch?.gesture === "tap" && (touch.gesture = "scroll");
  on("touchend", () => {
    if (touch?.gesture === "tap" && touch.position !== undefined) move(touch.position);
    touch = undefined;
  });
  on("touchcancel", () => (touch = undefined));
}

/**
 * A slider and a box for one number of a value. The box also takes numbers beyond the slider's ends.
 * @param {Control} control
 * @param {Editor} editor
 * @param {number} index
 * @param {string} part What this number is called, if there are several.
 * @param {Span} span
 * @returns {Field}
 */
function numberField(control, editor, index, part, span = control) {
  const { min, max, step, position, value } = track(span);
  const label = { "aria-label": `${control.name} ${part}`.trim() };
  const slider = make("input", { type: "range", min, max, step, autocomplete: "off", ...label });
  const showPosition = (/** @type {number[]} */ own) => (slider.value = String(position(own[index])));
  onSlide(slider, (at) => editor.edit((old) => old.with(index, value(at))), () => showPosition(get(control)));

  // A phone's keypad for decimals has no minus sign.
  const attributes = { inputmode: control.low < 0 ? "text" : "decimal", ...label };
  const text = textBox(control, editor, attributes, (typed, old) => old.with(index, readNumber(typed)), (own) => digits(own[index]));
  text.box.onkeydown = (event) => {
    const steps = (Number(event.key === "ArrowUp") - Number(event.key === "ArrowDown")) * (event.shiftKey ? 10 : 1);
    if (steps === 0) return;
    event.preventDefault();
    text.finish();
    const moved = (/** @type {number} */ x) =>
      control.kind === "scale" ? +(x * 1.1 ** steps).toPrecision(3) : +digits(+(x + steps * step).toFixed(12));
    editor.edit((old) => old.with(index, moved(old[index])));
  };
  return {
    element: make("div", { class: "row" }, ...(part ? [make("label", { class: "part" }, part)] : []), slider, text.box),
    show(own) {
      showPosition(own);
      slider.ariaValueText = digits(own[index]);
      text.show(own);
    },
  };
}

/** Where the slider for a colour's strength ends. @param {Control} control */
const strongest = (control) => Math.max(control.high, 4);

/** A picker, a box for hex, and the linear numbers. @param {Control} control @param {Editor} editor @returns {Field} */
function colorField(control, editor) {
  const picker = make("input", { type: "color", autocomplete: "off", "aria-label": `${control.name} picker` });
  const read = (/** @type {string} */ text, /** @type {number[]} */ old) => {
    const srgb = text.includes(",") ? readSrgbBytes(text, strongest(control)) : readColor(text);
    if (srgb) return [...(control.isSrgb ? srgb.map(encoded) : srgb), typedAsLinear.has(old) ? 1 : old[3], ...old.slice(4)];
    const value = valueOf(control, [...readColor(text), ...old.slice(4)]);
    typedAsLinear.add(value);
    return value;
  };
  const hex = (/** @type {number[]} */ value) => toHex(control.isSrgb ? value.map(decoded) : value);
  picker.oninput = () => editor.edit((old) => read(picker.value, old));
  const text = textBox(control, editor, { class: "hex", "aria-label": control.name }, read, hex);
  const linear = make("span", { class: "line" });
  return {
    element: make("div", { class: "row" }, picker, text.box, linear),
    show(value) {
      picker.value = hex(value);
      text.show(value);
      linear.textContent = `${control.isSrgb ? "sRGB" : "linear"} ${numbersOf(control, value).slice(0, 3).map((x) => digits(+x.toPrecision(3))).join(", ")}`;
    },
  };
}

/** A colour's strength, shown if it is a light's or is in use. @param {Control} control @param {Editor} editor @returns {Field} */
function strengthField(control, editor) {
  const field = numberField(control, editor, 3, "strength", { kind: "number", low: 0, high: strongest(control) });
  field.element.hidden = control.high <= 1;
  return {
    element: field.element,
    show(value) {
      field.element.hidden &&= value[3] === 1;
      field.show(value);
    },
  };
}

/** A list of names. Those for one number share a line. @param {Control} control @param {Editor} editor @returns {Field} */
function choiceField(control, editor) {
  const options = [...new Set(control.choices.map((choice) => choice.value))].map((value) => {
    const names = control.choices.filter((choice) => choice.value === value).map((choice) => choice.name);
    return new Option(names.join(", "), String(value));
  });
  const list = make("select", { autocomplete: "off", "aria-label": control.name }, ...options);
  list.oninput = () => editor.edit(() => [Number(list.value)]);
  return { element: make("div", { class: "row" }, list), show: ([value]) => (list.value = String(value)) };
}

/** @param {Control} control @param {Editor} editor @returns {Field} */
function switchField(control, editor) {
  const box = make("input", { type: "checkbox", role: "switch", autocomplete: "off", "aria-label": control.name });
  const state = make("span");
  box.oninput = () => editor.edit(() => [Number(box.checked)]);
  return {
    element: make("label", { class: "row switch" }, box, state),
    show([value]) {
      box.checked = value !== 0;
      state.textContent = box.checked ? "on" : "off";
    },
  };
}

/** @param {Control} control @param {Editor} editor @returns {Field[]} */
function fieldsOf(control, editor) {
  if (control.kind === "choice") return [choiceField(control, editor)];
  if (control.kind === "switch") return [switchField(control, editor)];
  if (control.kind === "color") {
    const alpha = isRgb(control) ? [] : [numberField(control, editor, 4, "alpha", { kind: "number", low: 0, high: 1 })];
    return [colorField(control, editor), strengthField(control, editor), ...alpha];
  }
  return control.example.map((_, at, all) => numberField(control, editor, at, all.length > 1 ? "xyzw"[at] : ""));
}
