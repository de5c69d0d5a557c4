// The page's half of chromium.cjs.

/** @typedef {{shader: string, rows: string, inputs: number, outputs: number, count: number}} Job */

/** @type {(job: Job, rows: Float32Array) => Promise<Float32Array>} */
let run;

/** Opens an API, and gives the name of its driver. @param {string} api */
function start(api) {
  return api === "webgpu" ? startWebGpu() : startWebGl(api);
}

/** The job's results. They and its rows are f32 in base 64. @param {Job} job */
async function evaluate(job) {
  const results = await run(job, new Float32Array(Uint8Array.fromBase64(job.rows).buffer));
  return new Uint8Array(results.buffer).toBase64();
}

async function startWebGpu() {
  const adapter = await navigator.gpu.requestAdapter();
  const device = await adapter.requestDevice();
  const { STORAGE, UNIFORM, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  run = async ({ shader, outputs, count }, rows) => {
    device.pushErrorScope("validation");
    const module = device.createShaderModule({ code: shader });
    const pipeline = device.createComputePipeline({ layout: "auto", compute: { module } });
    const workgroups = Math.ceil(count / 64);
    const size = 4 * 64 * workgroups * outputs;
    const job = device.createBuffer({ size: rows.byteLength, usage: STORAGE | UNIFORM | COPY_DST });
    const results = device.createBuffer({ size, usage: STORAGE | COPY_SRC });
    const readback = device.createBuffer({ size, usage: MAP_READ | COPY_DST });
    device.queue.writeBuffer(job, 0, rows);
    const entries = [job, results].map((buffer, binding) => ({ binding, resource: { buffer } }));
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.dispatchWorkgroups(workgroups);
    pass.end();
    encoder.copyBufferToBuffer(results, readback);
    device.queue.submit([encoder.finish()]);
    const error = await device.popErrorScope();
    if (error) throw new Error(error.message);
    await readback.mapAsync(GPUMapMode.READ);
    return new Float32Array(readback.getMappedRange()).slice(0, count * outputs);
  };
  return `WebGPU on ${adapter.info.vendor} ${adapter.info.architecture}`;
}

/** @param {string} api */
function startWebGl(api) {
  const gl = document.createElement("canvas").getContext(api);
  const first = api === "webgl";
  const extensions = ["OES_texture_float", "WEBGL_color_buffer_float", "OES_standard_derivatives"];
  for (const name of first ? extensions : ["EXT_color_buffer_float"]) {
    if (!gl.getExtension(name)) throw new Error(`no ${name}`);
  }
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(0);
  const [target, source] = [gl.createTexture(), gl.createTexture()];

  const fill = (texture, width, height, texels) => {
    gl.bindTexture(gl.TEXTURE_2D, texture);
    const format = first ? gl.RGBA : gl.RGBA32F;
    gl.texImage2D(gl.TEXTURE_2D, 0, format, width, height, 0, gl.RGBA, gl.FLOAT, texels);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  };
  const link = (fragment) => {
    const program = gl.createProgram();
    const input = first ? "attribute" : "#version 300 es\nin";
    const vertex = `${input} vec4 corner; void main() { gl_Position = corner; }`;
    for (const [stage, text] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
      const shader = gl.createShader(stage);
      gl.shaderSource(shader, text);
      gl.compileShader(shader);
      if (gl.getShaderInfoLog(shader)) throw new Error(gl.getShaderInfoLog(shader));
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    return program;
  };

  const programs = new Map();
  run = async ({ shader, inputs, outputs, count }, rows) => {
    if (!programs.has(shader)) programs.set(shader, link(shader));
    gl.useProgram(programs.get(shader));
    gl.uniform2f(gl.getUniformLocation(programs.get(shader), "size"), inputs, count);
    fill(target, outputs, count, null);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0);
    fill(source, inputs, count, new Float32Array(4 * rows.length).map((_, i) => rows[i >> 2]));
    gl.viewport(0, 0, outputs, count);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    const texels = new Float32Array(4 * outputs * count);
    gl.readPixels(0, 0, outputs, count, gl.RGBA, gl.FLOAT, texels);
    const error = gl.getError();
    if (error) throw new Error(`WebGL error ${error}`);
    return texels.filter((_, i) => i % 4 === 0);
  };
  const { UNMASKED_RENDERER_WEBGL } = gl.getExtension("WEBGL_debug_renderer_info");
  return `${gl.getParameter(gl.VERSION)} on ${gl.getParameter(UNMASKED_RENDERER_WEBGL)}`;
}
