// The code that the page offers compiles, and computes the look.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { entries, open, run } from "./support.mjs";

const LANGUAGES = { WGSL: "wgsl", GLSL: "glsl", HLSL: "hlsl", Godot: "gdshaderinc", Metal: "metal" };

/** Linear values for some functions. The others stay as they are at first. */
const TUNED = {
  mtoon_surface: { shade_color: [1, 0.2, 0.5], rim_color: [0, 0, 1], lift: [0.4], emission: [0.1, 0, 0], shadow: [0.5] },
  cel_surface: { smoothness: [0.2], albedo: [0.2, 0.4, 1], attenuation: [0.6], light_color: [2, 1, 1] },
  shade_cel: { smoothness: [0.1], edge_diffuse: [1] },
  attenuation_godot: { decay: [2], intensity: [3] },
  noise_fractal: { octaves: [2] },
  waves_offset: { waves_1_wavelength: [3], count: [2] },
  spot_light: { falloff: [6], range: [7] },
};

/** The numbers and vectors in some arguments, each named as `rimlight eval` takes it. */
const leaves = (all, prefix = "") => all.flatMap((own) => {
  if (own.elements) return own.elements.flatMap((element, at) => leaves(element.fields, `${own.name}_${at}_`));
  return own.fields ? leaves(own.fields) : [{ ...own, name: prefix + own.name }];
});
const numbers = (entry, { name, column, size }) => TUNED[entry.id]?.[name] ?? entry.row.slice(column, column + size);
const supplied = (entry) => leaves(entry.arguments).filter((leaf) => leaf.isSupplied);
const pairs = (entry, some) => some.map((leaf) => `${leaf.name}=${numbers(entry, leaf)}`).join(" ");
const evaluate = (words) => run(`rimlight eval ${words}`).split("\n")[1].split(",").map(Number);

function assertComputes(entry, got, what) {
  const [intensity] = TUNED[entry.id]?.intensity ?? [1];
  const wanted = evaluate(`${entry.id} ${pairs(entry, leaves(entry.arguments))}`).map((x) => x * intensity);
  const isNear = wanted.length === got.length && wanted.every((x, at) => Math.abs(x - got[at]) <= 1e-4 * Math.max(1, Math.abs(x)));
  assert(isNear, `${entry.id} in ${what} gives ${got}, not ${wanted}`);
}

/** Each function's entry, with its code in these formats. */
async function looks(formats) {
  const values = Object.entries(TUNED).flatMap(([id, own]) => Object.entries(own).map(([name, value]) => `${id}.${name}=${value}`));
  // With nothing to draw, it is quick to go through them all.
  const page = await open(values.join("&"), { prepare: () => (HTMLCanvasElement.prototype.getContext = () => null) });
  assert.equal(await page.textContent("#notice"), "");
  const texts = await page.evaluate(
    ([formats, count]) => {
      const [list, text, name, next] = ["#format", "#text", "#function", "#next"].map((own) => document.querySelector(own));
      const all = {};
      for (let left = count; left > 0; left--, next.click()) {
        all[name.textContent] = Object.fromEntries(formats.map((format) => {
          list.value = format;
          list.dispatchEvent(new Event("input"));
          return [format, text.textContent];
        }));
      }
      return all;
    },
    [formats, entries().length],
  );
  return entries().map((entry) => ({ ...entry, code: texts[entry.id] }));
}

test("every function's Rust", async () => {
  const all = await looks(["Rust"]);
  const blocks = all.map((entry) => {
    const variables = supplied(entry).map((leaf) => {
      const value = numbers(entry, leaf).map((x) => `${x}_${leaf.isUnsigned ? "u32" : "f32"}`);
      return `let ${leaf.name} = ${leaf.size === 1 ? value : `rimlight::glam::Vec${leaf.size}::new(${value})`};`;
    });
    return `{\n${variables.join("\n")}\n${entry.code.Rust}\nprintln!("{result:?}");\n}`;
  });
  writeFileSync("looks.rs", `#![deny(warnings)]\nfn main() {\n${blocks.join("\n")}\n}\n`);
  const library = process.env.RIMLIGHT_RLIB;
  execFileSync("rustc", ["--edition=2024", "looks.rs", "--extern", `rimlight=${library}`, "-L", dirname(library)]);
  const lines = execFileSync("./looks", { encoding: "utf8" }).split("\n");
  all.forEach((entry, at) => assertComputes(entry, lines[at].match(/-?\b\d[\d.e-]*/g).map(Number), "Rust"));
});

test("every function's shader code", async () => {
  const all = await looks(Object.keys(LANGUAGES));
  for (const [name, ending] of Object.entries(LANGUAGES)) {
    const vector = { WGSL: "vec#f", GLSL: "vec#", Godot: "vec#" }[name] ?? "float#";
    const scalar = name === "WGSL" ? "f32" : "float";
    const type = (size) => (typeof size === "string" ? `Rl${size}` : size === 1 ? scalar : vector.replace("#", size));
    const typeOf = (own, size) => (own.isUnsigned ? (name === "WGSL" ? "u32" : "uint") : type(size));
    const wrapped = all.map((entry) => {
      const list = supplied(entry).map((leaf) => (name === "WGSL" ? `${leaf.name}: ${typeOf(leaf, leaf.size)}` : `${typeOf(leaf, leaf.size)} ${leaf.name}`));
      const head = name === "WGSL" ? `fn my_${entry.id}(${list}) -> ${typeOf(entry, entry.result)}` : `${typeOf(entry, entry.result)} my_${entry.id}(${list})`;
      return `${head} {\n${entry.code[name]}\nreturn result;\n}\n`;
    });
    const file = `looks.${ending}`;
    writeFileSync(file, run(`rimlight shader --language ${name.toLowerCase()}`) + wrapped.join(""));
    const listed = run(`rimlight list ${file}`).split("\n").filter((line) => line.startsWith("my_"));
    assert.equal(listed.length, all.length);
    assert.deepEqual(listed.filter((line) => line.includes("unreadable")), []);
    for (const entry of all.filter(({ id }) => id in TUNED)) {
      assertComputes(entry, evaluate(`${file}:my_${entry.id} ${pairs(entry, supplied(entry))}`), name);
    }
  }
});
