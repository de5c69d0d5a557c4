// The tuned values as Rust, and as shader code.

/**
 * @typedef {object} Language
 * @property {string} file What a shader needs before this code.
 * @property {(size: number) => string} type
 * @property {(scalar: string, size: number) => string} vectorOf The type of a vector of `int`, `uint` or `bool`.
 * @property {(type: string, name: string, isMutable: boolean) => string} declare
 * @property {(type: string, name: string, length: number) => string} [array] Declares one, if not as C does.
 * @property {string} [suffix] What ends a number.
 */

/** @type {Language["declare"]} */
const typeFirst = (type, name) => `${type} ${name}`;
const vecType = (/** @type {number} */ size) => (size === 1 ? "float" : `vec${size}`);
const floatType = (/** @type {number} */ size) => (size === 1 ? "float" : `float${size}`);

/** @type {Language["vectorOf"]} */
const vecOf = (scalar, size) => `${scalar[0]}vec${size}`;
/** @type {Language["vectorOf"]} */
const numbered = (scalar, size) => `${scalar}${size}`;

/** @type {Language} */
const RUST = {
  file: "",
  type: (size) => `Vec${size}::new`,
  vectorOf: (scalar, size) => `${scalar[0].toUpperCase()}Vec${size}::new`,
  declare: (_, name) => `let ${name}`,
};

/** @type {Record<string, Language>} */
const LANGUAGES = {
  Rust: RUST,
  WGSL: {
    file: "rimlight.wgsl",
    type: (size) => `vec${size}f`,
    vectorOf: (_, size) => `vec${size}`,
    declare: (_, name, isMutable) => `${isMutable ? "var" : "let"} ${name}`,
    array: (type, name, length) => `var ${name}: array<${type}, ${length}>`,
  },
  GLSL: { file: "rimlight.glsl", type: vecType, vectorOf: vecOf, declare: typeFirst },
  HLSL: { file: "rimlight.hlsl", type: floatType, vectorOf: numbered, declare: typeFirst },
  Godot: { file: "rimlight.gdshaderinc", type: vecType, vectorOf: vecOf, declare: typeFirst },
  Metal: {
    file: "rimlight.metal",
    type: floatType,
    vectorOf: numbered,
    declare: typeFirst,
    array: (type, name, length) => `array<${type}, ${length}> ${name}`,
    suffix: "f",
  },
};

const RUST_SUN = "[Light::directional(-light, light_color)]";

// A sun has no attenuation, and to the cel shader a dimmer sun is not the same. This lamp has the
// given attenuation at every distance.
const RUST_LAMP = `[Light::point(light, light_color, Falloff::Polynomial {
    constant: 1.0 / attenuation,
    linear: 0.0,
    quadratic: 0.0,
})]`;

/**
 * How each whole surface follows from its values. A shader file has only the parts.
 * @type {Record<string, {rust: string, shader: string}>}
 */
const SURFACES = {
  cel_surface: {
    rust: "rimlight::cel_surface(surface, albedo, ambient, lights, material, Combine::BandThenSum)",
    shader: "albedo * (ambient\n    + rl_shade_cel(normal, light, view, light_color, attenuation, shadow, material))",
  },
  mtoon_surface: {
    rust: "rimlight::mtoon_surface(surface, ambient, matcap, lights, material)",
    shader: `rl_shade_mtoon_shadowed(normal, light, light_color, attenuation, shadow, shading)
    + shading.lit_color * ambient + emission
    + rl_mtoon_rim(normal, view, matcap, ambient + attenuation * light_color, rim)`,
  },
};

/** A number or a vector. @param {Language} language @param {number[]} numbers */
function literal(language, numbers) {
  const each = numbers.map((x) => digits(+x.toPrecision(6)).replace(/^-?\d+$/, "$&.0") + (language.suffix ?? ""));
  return each.length === 1 ? each[0] : `${language.type(each.length)}(${each.join(", ")})`;
}

/** @param {Language} language @param {string} name @param {number[]} numbers */
const variable = (language, name, numbers) =>
  `${language.declare(language.type(numbers.length), name, false)} = ${literal(language, numbers)};`;

/** The same for a control, which may hold an integer or a bool. @param {Language} language @param {Control} control @param {number[]} numbers */
function typedVariable(language, control, numbers) {
  const { name, scalar } = control;
  if (scalar === "float") return variable(language, name, numbers);
  const each = numbers.map((x) => scalarLiteral(control, x) + (language === RUST && scalar === "uint" ? "32" : ""));
  const type = each.length === 1 ? scalar : language.vectorOf(scalar, each.length);
  return `${language.declare(type, name, false)} = ${each.length === 1 ? each[0] : `${type}(${each.join(", ")})`};`;
}

/** A struct with its defaults, in a shader. @param {Struct} struct */
const initial = (struct) => `rl_default${struct.type.replace(/[A-Z]/g, "_$&").toLowerCase()}()`;

/** Writes the code for one function in one language. */
class Writer {
  /** @param {Entry} entry @param {Language} language */
  constructor(entry, language) {
    this.entry = entry;
    this.language = language;
    this.row = rowOf(entry);
  }

  /** @param {Leaf} leaf */
  control(leaf) {
    return offered(this.entry).find((control) => control.column === leaf.column);
  }

  /** @param {Leaf} leaf */
  numbers(leaf) {
    return this.row.slice(leaf.column, leaf.column + leaf.size);
  }

  /** A value, or the name of a variable that the user has. @param {Leaf} leaf */
  value(leaf) {
    if (leaf.isSupplied) return leaf.name;
    return leaf.isUnsigned ? `${Math.trunc(this.row[leaf.column])}${this.language === RUST ? "" : "u"}` : literal(this.language, this.numbers(leaf));
  }

  /** A comment with the name that a number stands for. @param {Leaf} leaf */
  remark(leaf) {
    const control = this.control(leaf);
    return control?.kind === "choice" ? ` // ${writeValue(control, get(control))}` : "";
  }

  /** A struct's fields, less those that the function does not read. @param {Struct} struct */
  fields(struct) {
    return struct.fields.filter((field) => "fields" in field || field.isSupplied || this.control(field));
  }

  /** @param {Struct} struct @param {string} indent @returns {string} */
  rustStruct(struct, indent) {
    const lines = this.fields(struct).map((field) => {
      if ("fields" in field) return `${field.name}: ${this.rustStruct(field, `${indent}    `)},`;
      return field.isSupplied ? `${field.name},` : `${field.name}: ${this.value(field)},${this.remark(field)}`;
    });
    if (lines.length < struct.fields.length) lines.push(`..${struct.type}::DEFAULT`);
    return `${struct.type} {\n${lines.map((line) => `${indent}    ${line}\n`).join("")}${indent}}`;
  }

  /** @param {Struct} struct @param {string} path @returns {string[]} */
  assignments(struct, path) {
    return this.fields(struct).flatMap((field) =>
      "fields" in field
        ? this.assignments(field, `${path}.${field.name}`)
        : [`${path}.${field.name} = ${this.value(field)};${this.remark(field)}`]);
  }

  /** The statements that make a variable of an argument. @param {Argument | List} argument @returns {string[]} */
  declaration(argument) {
    const { language } = this;
    if ("elements" in argument) return this.array(argument);
    if (!("fields" in argument)) return argument.isSupplied ? [] : [variable(language, argument.name, this.numbers(argument))];
    if (language === RUST) return [`let ${argument.name} = ${this.rustStruct(argument, "")};`];
    return [`${language.declare(`Rl${argument.type}`, argument.name, true)} = ${initial(argument)};`, ...this.assignments(argument, argument.name)];
  }

  /** The same for an array. @param {List} list */
  array({ name, elements }) {
    const { language } = this;
    if (language === RUST) return [`let ${name} = [`, ...elements.map((own) => `    ${this.rustStruct(own, "    ")},`), "];"];
    const type = `Rl${elements[0].type}`;
    return [
      `${language.array?.(type, name, elements.length) ?? `${type} ${name}[${elements.length}]`};`,
      ...elements.flatMap((own, at) => [`${name}[${at}] = ${initial(own)};`, ...this.assignments(own, `${name}[${at}]`)]),
    ];
  }

  /** The call of one of the library's functions, after its structs. */
  call() {
    const { entry, language } = this;
    const lines = entry.arguments.map((argument, at, all) => {
      const comma = language === RUST || at < all.length - 1 ? "," : "";
      const isNamed = !("column" in argument) || argument.isSupplied;
      return `    ${isNamed ? argument.name + comma : `${this.value(argument)}${comma} // ${argument.name}`}\n`;
    });
    const structs = entry.arguments.filter((argument) => !("column" in argument)).flatMap((own) => this.declaration(own));
    // A falloff's intensity is no parameter, so its column is the one past the row.
    const intensity = entry.controls.find((control) => control.column === entry.row.length && look.changed.has(control));
    const factor = intensity ? `${literal(language, get(intensity))} * ` : "";
    return [...structs, this.result(`${factor}${language === RUST ? "rimlight::" : "rl_"}${entry.name}(\n${lines.join("")})`)];
  }

  /** A whole surface, after all its values. */
  surface() {
    const { entry, language } = this;
    const matcap = entry.name === "mtoon_surface" ? [variable(language, "matcap", [0, 0, 0])] : [];
    // A shader has MToon's shading and rim, but no struct that holds both.
    const parts = entry.arguments.flatMap((own) => (language !== RUST && matcap.length > 0 && "fields" in own ? own.fields : [own]));
    const values = [...parts.flatMap((part) => this.declaration(part)), ...matcap];
    const { rust, shader } = SURFACES[entry.name];
    if (language !== RUST) return [...values, this.result(shader)];
    // With an attenuation of 1 the light is a sun, and needs no such variable.
    const sun = variable(RUST, "attenuation", [1]);
    return [
      ...values.filter((line) => line !== sun),
      "let surface = Surface { position: Vec3::ZERO, normal, view };",
      `let lights = ${values.includes(sun) ? RUST_SUN : RUST_LAMP};`,
      "let shadows = [shadow];",
      "let lights = Lights::with_shadows(&lights, &shadows).unwrap();",
      this.result(rust),
    ];
  }

  /** @param {string} expression */
  result(expression) {
    const { result, isUnsigned } = this.entry;
    // With no vector among the arguments, Rust must be told which kind the result is.
    const isOfScalars = this.entry.arguments.every((own) => "size" in own && own.size === 1);
    if (this.language === RUST && isOfScalars && result !== 1) return `let result: rimlight::glam::Vec${result} = ${expression};`;
    const type = isUnsigned ? "uint" : typeof result === "number" ? this.language.type(result) : `Rl${result}`;
    return `${this.language.declare(type, "result", false)} = ${expression};`;
  }
}

/** The look in a language. Of the user's own function, the values and any port. @param {Language} language */
function codeIn(language) {
  const { entry } = look;
  const writer = new Writer(entry, language);
  if (entry.family === "yours") {
    const own = offered(entry).filter((control) => control.source !== "engine");
    const values = own.map((control) => typedVariable(language, control, writer.row.slice(control.column, control.column + control.example.length)));
    const port = entry.ports.filter(({ file }) => file === language.file).map(({ text }) => text);
    return [...port, `// The values of ${entry.name}. Colours are ${own.some((control) => control.isSrgb) ? "sRGB" : "linear"}.`, ...values].join("\n");
  }
  const body = (entry.family === "surface" ? writer.surface() : writer.call()).join("\n");
  if (language !== RUST) return `// This needs ${language.file}.\n${body}`;
  // The types to import: each capitalised name that starts a path or a struct.
  const types = [...new Set(body.match(/(?<!:)\b[A-Z][a-z]\w*(?=::| {)/g))].map((type) => type.replace(/^Vec/, "glam::Vec")).sort();
  return types.length > 0 ? `use rimlight::{${types.join(", ")}};\n\n${body}` : body;
}
