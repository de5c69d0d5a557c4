// A control's value, and its forms as text.
//
// A value is a list of numbers. A colour is linear, and has a fourth number: a strength that
// multiplies it, since a picker stops at white. Any alpha follows that.

/** Why some text is no value, in words for the user. */
class Refusal extends Error {}

/** @param {number[]} a @param {number[]} b */
const same = (a, b) => a.length === b.length && a.every((x, at) => Math.fround(x) === Math.fround(b[at]));

/** A number with no trace of rounding, and no long row of zeros. @param {number} x */
function digits(x) {
  const rounded = +x.toPrecision(7);
  return Math.abs(rounded) >= 1e6 ? rounded.toExponential().replace("+", "") : String(rounded);
}

const decoded = (/** @type {number} */ x) => (x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4);
const encoded = (/** @type {number} */ x) => (x <= 0.0031308 ? 12.92 * x : 1.055 * x ** (1 / 2.4) - 0.055);
const fromSrgb = (/** @type {number} */ byte) => decoded(byte / 255);
const toSrgb = (/** @type {number} */ linear) => Math.round(255 * encoded(Math.min(Math.max(linear, 0), 1)));

/** The nearest `#rrggbb`. @param {number[]} color */
const toHex = (color) => `#${color.slice(0, 3).map((x) => toSrgb(x).toString(16).padStart(2, "0")).join("")}`;

/** Whether `#rrggbb` says all of a colour. @param {number[]} color */
const isHex = (color) => same(color.slice(0, 3), color.slice(0, 3).map(toSrgb).map(fromSrgb));

/** Reads a number with a decimal point or a decimal comma. @param {string} text */
function readNumber(text) {
  const typed = text.trim().replace("−", "-");
  if (typed === "") throw new Refusal("Type a number.");
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(typed)) {
    throw new Refusal(`Write ${typed.replace(",", "")} or ${typed.replace(",", ".")}, whichever you mean.`);
  }
  if (!/^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(typed)) throw new Refusal(`“${typed}” is not a number.`);
  return +Number(typed.replace(",", ".")).toPrecision(7);
}

/** Reads `#rrggbb` or `#rgb` as sRGB, and three numbers as linear. @param {string} text */
function readColor(text) {
  const hex = /^#?((?:[\da-f]{3}){1,2})$/i.exec(text.trim())?.[1];
  if (hex) {
    const full = hex.length === 3 ? hex.replace(/./g, "$&$&") : hex;
    return [0, 2, 4].map((at) => fromSrgb(parseInt(full.slice(at, at + 2), 16)));
  }
  const channels = text.split(",");
  if (channels.length !== 3) throw new Refusal("Write a colour as #ff8000, as 255, 128, 0, or as linear numbers: 1, 0.2, 0.");
  return channels.map(readNumber);
}

/**
 * Reads three whole numbers up to 255 as 8-bit sRGB, if one is too large for a usual linear colour.
 * @param {string} text
 * @param {number} mostLinear
 */
function readSrgbBytes(text, mostLinear) {
  const bytes = /^\s*(\d+)\s*,\s*(\d+)\s*,\s*(\d+)\s*$/.exec(text)?.slice(1).map(Number) ?? [];
  const largest = Math.max(...bytes);
  return largest > mostLinear && largest <= 255 ? bytes.map(fromSrgb) : undefined;
}

/** The value that stands for a parameter's numbers. @param {Control} control @param {number[]} numbers */
function valueOf(control, numbers) {
  if (control.kind !== "color") return numbers;
  const color = numbers.slice(0, 3);
  const strength = Math.max(1, ...color);
  return [...color.map((x) => +(x / strength).toPrecision(7)), strength, ...numbers.slice(3)];
}

/** The parameter's numbers that a value stands for. @param {Control} control @param {number[]} value */
const numbersOf = (control, value) => (control.kind === "color" ? [...value.slice(0, 3).map((x) => x * value[3]), ...value.slice(4)] : value);

/** Whether a control is a colour of three, which has a form of its own as text. @param {Control} control */
const isRgb = (control) => control.kind === "color" && control.example.length === 3;

/** A value, if the command line would take it too. @param {Control} control @param {number[]} value */
function checked(control, value) {
  const { kind, limit, example, choices } = control;
  const numbers = numbersOf(control, value);
  if (numbers.length !== example.length) throw new Refusal(`It takes ${example.length} numbers.`);
  if (![...value, ...numbers].every((x) => Math.abs(x) <= limit)) {
    throw new Refusal(`It must be from −${digits(limit)} to ${digits(limit)}.`);
  }
  if (kind === "whole" && !control.isComputed && !value.every(Number.isInteger)) throw new Refusal("It must be a whole number.");
  if (kind === "switch" && ![0, 1].includes(value[0])) throw new Refusal("It must be 0 or 1.");
  if (kind === "direction" && same(value, [0, 0, 0])) throw new Refusal("A direction cannot be zero.");
  if (kind === "choice" && !choices.some((choice) => choice.value === value[0])) throw new Refusal("There is no such choice.");
  return value;
}

/** A value as the address has it. @param {Control} control @param {number[]} value */
function writeValue(control, value) {
  if (control.kind === "choice") return control.choices.find((choice) => choice.value === value[0])?.name ?? digits(value[0]);
  if (!isRgb(control)) return numbersOf(control, value).map(digits).join(",");
  const color = isHex(value) ? toHex(value).slice(1) : value.slice(0, 3).map(digits).join(",");
  return value[3] === 1 ? color : `${color}*${digits(value[3])}`;
}

/** Reads what `writeValue` wrote. @param {Control} control @param {string} text */
function readValue(control, text) {
  // A link may hold any vector of three in a colour's form, since a name is only guessed to be a colour's.
  if (isRgb(control) || (control.example.length === 3 && /^[^,]*$|\*/.test(text))) {
    const [color, strength = "1"] = text.split("*");
    const [channels, factor] = [readColor(color), readNumber(strength)];
    return checked(control, isRgb(control) ? [...channels, factor] : channels.map((x) => x * factor));
  }
  const choice = control.choices.find((own) => own.name === text);
  return checked(control, choice ? [choice.value] : valueOf(control, text.split(",").map(readNumber)));
}
