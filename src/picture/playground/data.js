// What Rust says of the functions. entry.rs and controls.rs write it.

/**
 * A parameter that can be tuned.
 * @typedef {object} Control
 * @property {string} name
 * @property {string} line What it does.
 * @property {"number" | "scale" | "whole" | "switch" | "choice" | "direction" | "color"} kind
 * @property {number} column Where it starts in a row of arguments.
 * @property {number} low The usual range of each component, which a slider spans.
 * @property {number} high
 * @property {number} limit The largest magnitude that it takes.
 * @property {number[]} example Its value at first.
 * @property {number[] | null} default
 * @property {number | null} material The same number for all the fields of one struct.
 * @property {boolean} isHidden Whether it is shown only once a link or a witness has set it.
 * @property {boolean} isComputed Whether the function computes it, until it is set.
 * @property {boolean} isSrgb Whether it is a colour that the function takes in sRGB.
 * @property {"float" | "int" | "uint" | "bool"} scalar
 * @property {"argument" | "uniform" | "engine"} source
 * @property {Declaration | null} declaration
 * @property {boolean} isLighting Whether it describes the light.
 * @property {boolean} isReach Whether it is a length, which an axis of distances should span.
 * @property {{name: string, value: number, idle: string[]}[]} choices Each with the controls that it does not read.
 */

/**
 * The text around a uniform's or a property's default.
 * @typedef {{before: string, after: string, constructor: string, isSrgb: boolean}} Declaration
 */

/**
 * What an audit found, and the values that lead there.
 * @typedef {{cause: string, text: string, cure: string, witness: {name: string, numbers: number[]}[]}} Finding
 */

/**
 * What runs along a curve, and what the curve shows.
 * @typedef {object} Axis
 * @property {string} name The parameter.
 * @property {string} label
 * @property {string | null} note
 * @property {number} low
 * @property {number} high
 * @property {boolean} isAngle
 * @property {boolean} isTurn Whether a direction turns along it.
 * @property {boolean} isLog
 * @property {boolean} isLength
 * @property {boolean} isColor
 * @property {string[]} parts The names of the result's components.
 */

/**
 * A parameter as it is declared, or a field of one.
 * @typedef {{name: string, column: number, size: number, isUnsigned: boolean, isSupplied: boolean}} Leaf
 * @typedef {{name: string, type: string, fields: Argument[]}} Struct
 * @typedef {Leaf | Struct} Argument
 * @typedef {{name: string, elements: Struct[]}} List An array. Those of the library's functions hold structs.
 */

/**
 * A function.
 * @typedef {object} Entry
 * @property {string} id Its name, with a number if an earlier function has that name too.
 * @property {string} name
 * @property {string} family
 * @property {string} doc
 * @property {{word: string, options: string[]} | null} command How the command line names it, if it can.
 * @property {number[]} row Its arguments at first.
 * @property {Control[]} controls
 * @property {boolean} isLit Whether the picture follows the light.
 * @property {string | null} remark What varies over the sphere, if that is not plain.
 * @property {string[]} notes What was chosen for a shader.
 * @property {string | null} shown The name of a shader's result that is drawn, if it has several.
 * @property {Finding | null} finding
 * @property {number[]} size The picture's width and height.
 * @property {boolean} isFlat Whether it is on the plane.
 * @property {{file: number, isSrgb: boolean, repeats: boolean, isNearest: boolean}[]} images
 * @property {number} black The results that are black and white.
 * @property {number} white
 * @property {Axis} axis
 * @property {{start: string, picture: string, curve: string}} shaders
 * @property {{file: string, text: string}[]} ports Of a function from a shader file, each with the library's file in its language.
 * @property {(Argument | List)[]} arguments
 * @property {number | string} result Its number of components, or the name of its struct.
 * @property {boolean} isUnsigned Whether that is an unsigned integer.
 */

/**
 * @type {{
 *   families: {name: string, summary: string}[],
 *   light: number[],
 *   azimuth: number,
 *   elevation: number,
 *   shaders: {start: string, picture: string},
 *   images: string[],
 *   functions: Entry[],
 * }}
 */
const DATA = JSON.parse(document.getElementById("data")?.textContent ?? "");

const ENTRIES = new Map(DATA.functions.map((entry) => [entry.id, entry]));

/** The families that have a function on this page. */
const FAMILIES = DATA.families
  .map((family) => ({ ...family, entries: DATA.functions.filter((entry) => entry.family === family.name) }))
  .filter((family) => family.entries.length > 0);

/**
 * One of the light's two angles, in degrees.
 * @param {"azimuth" | "elevation"} name
 * @param {number} limit
 * @param {string} line
 * @returns {Control}
 */
function lightAngle(name, limit, line) {
  const plain = { column: 0, default: null, material: null, isLighting: true, isReach: false, choices: [] };
  const shown = { isHidden: false, isComputed: false, isSrgb: false, declaration: null };
  return { ...plain, ...shown, scalar: "int", source: "engine", name, line, kind: "whole", low: -limit, high: limit, limit, example: [DATA[name]] };
}

const LIGHT_ANGLES = [
  lightAngle("azimuth", 180, "Degrees to the right of you. Or drag on the sphere."),
  lightAngle("elevation", 90, "Degrees above the horizon."),
];

const RADIANS = Math.PI / 180;
