// The tuned values as the shader's own uniforms or properties, to paste in place of the old ones.

/** A number of a control's type, with no exponent, which ShaderLab lacks. @param {Control} control @param {number} x */
function scalarLiteral({ scalar }, x) {
  if (scalar === "bool") return String(x !== 0);
  if (scalar !== "float") return `${Math.trunc(x)}${scalar === "uint" ? "u" : ""}`;
  return x.toLocaleString("en", { useGrouping: false, maximumSignificantDigits: 6 }).replace(/^-?\d+$/, "$&.0");
}

/** @param {Control} control @param {number[]} numbers @param {Declaration} declaration */
function declared(control, numbers, { before, after, constructor, isSrgb }) {
  const written = numbers.map((x, at) => (isSrgb && at < 3 ? encoded(x) : x));
  // A property's vector has four numbers, whatever the uniform has.
  const isProperty = constructor === "";
  const all = isProperty && written.length > 1 ? [0, 0, 0, 1].map((missing, at) => written[at] ?? missing) : written;
  const each = all.map((x) => (isProperty ? scalarLiteral({ ...control, scalar: "float" }, x).replace(/\.0$/, "") : scalarLiteral(control, x)));
  return `${before}${each.length === 1 ? each[0] : `${constructor}(${each.join(", ")})`}${after}`;
}

/** The declarations of the uniforms that the function reads. One that can have no default is a comment. */
function declarations() {
  const row = rowOf(look.entry);
  const lines = offered(look.entry).filter((own) => own.source === "uniform").map((control) => {
    const numbers = row.slice(control.column, control.column + control.example.length);
    if (control.declaration) return declared(control, numbers, control.declaration);
    const space = control.kind !== "color" ? "" : control.isSrgb ? " (sRGB)" : " (linear)";
    return `// The program sets ${control.name} to ${numbers.map((x) => scalarLiteral(control, x)).join(", ")}${space}.`;
  });
  return lines.length > 0 ? lines.join("\n") : undefined;
}
