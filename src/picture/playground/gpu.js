// Runs a function's GLSL: over the shape for the picture, and along an axis for the curve.

const canvas = element("canvas", HTMLCanvasElement);
const SOLID_SIZE = [canvas.width, canvas.height];
const context = canvas.getContext("webgl2", { antialias: false, depth: false, preserveDrawingBuffer: true });

// One triangle that covers the canvas.
const COVER = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;
// A curve's vertex shader does all the work.
const NO_PIXELS = `#version 300 es
void main() {}`;

/** Why nothing can be drawn, in words for the user. */
class NoPicture extends Error {}

const CONTEXT_LOST = "The browser took away this page's graphics (its WebGL context was lost). Your look is kept: if the picture does not return, reload.";

/** Each program that was linked, by its function and its job. @type {Map<string, WebGLProgram>} */
const programs = new Map();

function liveContext() {
  if (!context) throw new NoPicture("The picture needs WebGL 2, which this browser does not offer.");
  if (context.isContextLost()) throw new NoPicture(CONTEXT_LOST);
  return context;
}

/** @param {Entry} entry @param {"picture" | "curve"} job */
function link(entry, job) {
  const gl = liveContext();
  const own = DATA.shaders.start + entry.shaders.start + entry.shaders[job];
  const sources = job === "picture" ? [COVER, own + DATA.shaders.picture] : [own, NO_PIXELS];
  const program = gl.createProgram();
  const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((kind, at) => {
    const shader = gl.createShader(kind);
    if (!shader) throw new NoPicture(CONTEXT_LOST);
    gl.shaderSource(shader, sources[at]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  if (job === "curve") gl.transformFeedbackVaryings(program, ["traced"], gl.INTERLEAVED_ATTRIBS);
  gl.linkProgram(program);
  if (gl.getProgramParameter(program, gl.LINK_STATUS)) return program;
  const logs = [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)];
  throw new NoPicture(`This GPU cannot run ${entry.id}.\n${logs.join("")}`);
}

/** Starts to use a function with its present values. @param {Entry} entry @param {"picture" | "curve"} job */
function use(entry, job) {
  const gl = liveContext();
  const key = `${entry.id} ${job}`;
  const program = programs.get(key) ?? link(entry, job);
  programs.set(key, program);
  gl.useProgram(program);
  const row = rowOf(entry);
  const sliders = entry.controls.flatMap(({ column, example }) => row.slice(column, column + example.length));
  gl.uniform4fv(gl.getUniformLocation(program, "sliders"), [...sliders, 0, 0, 0, 0].slice(0, 4 * Math.floor(sliders.length / 4 + 1)));
  bindImages(gl, program, entry);
  return { gl, program };
}

/** How many of the picture's pixels, each way, one stands for in the search for results that are not finite. */
const STRIDE = 4;

/** Draws the picture. Gives the places in it, from its top left to 1, where the result is not finite. @param {Entry} entry */
function drawPicture(entry) {
  const { gl, program } = use(entry, "picture");
  const size = entry.isFlat ? entry.size : SOLID_SIZE;
  if (!same(size, [canvas.width, canvas.height])) [canvas.width, canvas.height] = size;
  gl.uniform2fv(gl.getUniformLocation(program, "scene_size"), size);
  const light = lightDirection();
  gl.uniform3fv(gl.getUniformLocation(program, "scene_light"), light.map((x) => x / Math.hypot(...light)));
  const draw = (/** @type {number[]} */ [width, height], /** @type {number} */ stride) => {
    gl.viewport(0, 0, width, height);
    gl.uniform1f(gl.getUniformLocation(program, "scene_stride"), stride);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
  const [width, height] = size.map((side) => Math.ceil(side / STRIDE));
  const marks = new Uint8Array(4 * width * height);
  draw([width, height], STRIDE);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, marks);
  draw(size, 0);
  const marked = Array.from({ length: width * height }, (_, at) => at).filter((at) => marks[4 * at] > 0);
  return marked.map((at) => [((at % width) + 0.5) / width, 1 - (Math.floor(at / width) + 0.5) / height]);
}

/**
 * For each component of a function's result, its value at each point of its axis.
 * @param {Entry} entry
 * @param {number[]} points
 */
function trace(entry, points) {
  const { gl } = use(entry, "curve");
  // A GPU's own sine is too coarse, and a right angle must be exact.
  const exact = (/** @type {number} */ x) => (Math.abs(x) < 1e-15 ? 0 : x);
  const numbers = Float32Array.from(points.flatMap((x) => [x, exact(Math.sin(x * RADIANS)), exact(Math.cos(x * RADIANS))]));
  const [input, output] = [gl.createBuffer(), gl.createBuffer()];
  gl.bindBuffer(gl.ARRAY_BUFFER, input);
  gl.bufferData(gl.ARRAY_BUFFER, numbers, gl.STREAM_DRAW);
  gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
  gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, output);
  gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, numbers.byteLength, gl.STREAM_COPY);

  gl.enableVertexAttribArray(0);
  gl.enable(gl.RASTERIZER_DISCARD);
  gl.beginTransformFeedback(gl.POINTS);
  gl.drawArrays(gl.POINTS, 0, points.length);
  gl.endTransformFeedback();
  gl.disable(gl.RASTERIZER_DISCARD);
  gl.disableVertexAttribArray(0);

  gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, numbers);
  [input, output].forEach((buffer) => gl.deleteBuffer(buffer));
  return entry.axis.parts.map((_, part) => points.map((_, at) => numbers[3 * at + part]));
}
