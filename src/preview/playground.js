const $ = (selector) => document.querySelector(selector);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const canvas = $("canvas");
const gl = canvas.getContext("webgl2", { antialias: false, preserveDrawingBuffer: true });
const RADIANS = Math.PI / 180;
// One triangle that covers the canvas.
const VERTEX = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;
let program = null;

/** Links a fragment shader, and shows its errors. @param {string} fragment */
function compile(fragment) {
  gl.deleteProgram(program);
  program = gl.createProgram();
  for (const [kind, source] of [[gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, fragment]]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    $("#problem").textContent = gl.getShaderParameter(shader, gl.COMPILE_STATUS) ? "" : gl.getShaderInfoLog(shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) $("#problem").append(gl.getProgramInfoLog(program));
  gl.useProgram(program);
}

/** A box's number, or its first one while it holds none. @param {HTMLInputElement} box */
const number = (box) => (Number.isFinite(Math.fround(box.valueAsNumber)) ? box.valueAsNumber : +box.defaultValue);

/** Keeps a slider and the box after it in step. @param {HTMLInputElement} box */
function couple(box) {
  const slider = box.previousElementSibling;
  const [warp, unwarp] = "log" in box.dataset ? [Math.log, Math.exp] : [Number, Number];
  const [low, high] = [warp(box.min), warp(box.max)];
  box.oninput = () => (slider.value = (warp(number(box)) - low) / (high - low));
  slider.oninput = () => {
    const value = unwarp(low + slider.value * (high - low));
    box.value = box.step === "1" ? Math.round(value) : +value.toPrecision(3);
  };
  box.oninput();
}

function choose() {
  const template = all("template")[$("#function").selectedIndex];
  $("#controls").replaceChildren(template.content.cloneNode(true));
  $("#export").style.display = "builtIn" in template.dataset ? "" : "none";
  all("[data-column]").forEach(couple);
  compile($("#library").textContent + $("#controls pre").textContent);
  draw();
}

function draw() {
  const [azimuth, elevation] = [$("#azimuth").value * RADIANS, $("#elevation").value * RADIANS];
  const light = [Math.sin(azimuth) * Math.cos(elevation), Math.sin(elevation), Math.cos(azimuth) * Math.cos(elevation)];
  const words = ["rimlight preview", $("#function").value];
  for (const row of all("[data-name]")) {
    const boxes = all("[data-column]", row);
    const values = boxes.map(number);
    // The command line normalises a direction.
    const length = "unit" in row.dataset ? Math.hypot(...values) : 1;
    boxes.forEach((box, i) => gl.uniform1f(gl.getUniformLocation(program, `sliders[${box.dataset.column}]`), values[i] / length));
    if (boxes.some((box, i) => values[i] !== +box.defaultValue)) words.push(`${row.dataset.name}=${values}`);
  }
  gl.uniform3fv(gl.getUniformLocation(program, "scene_light"), light);
  gl.uniform1f(gl.getUniformLocation(program, "scene_size"), canvas.width);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  $("#command").value = `${words.join(" ")} --light=${light.map((x) => +x.toFixed(5))} --output preview.png`;
  $("#copy").textContent = "Copy";
}

/** Puts the light over the pointer, or behind the sphere beyond its edge. @param {PointerEvent} event */
function drag(event) {
  if (!(event.buttons & 1)) return;
  const [x, y] = [2 * event.offsetX / canvas.clientWidth - 1, 1 - 2 * event.offsetY / canvas.clientHeight];
  const z = 0.9 - (x * x + y * y) / 0.9;
  $("#azimuth").value = Math.atan2(x, z) / RADIANS;
  $("#elevation").value = Math.atan2(y, Math.hypot(x, z)) / RADIANS;
  draw();
}

if (gl) {
  $("#function").oninput = $("#reset").onclick = choose;
  $("main").oninput = draw;
  canvas.onpointerdown = canvas.onpointermove = drag;
  $("#copy").onclick = async () => {
    $("#command").select();
    await navigator.clipboard.writeText($("#command").value);
    $("#copy").textContent = "Copied";
  };
  choose();
} else {
  $("#problem").textContent = "This page needs WebGL 2.";
}
