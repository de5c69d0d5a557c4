// The images that the user gave a shader's textures.

const IMAGES = DATA.images.map((src) => Object.assign(new Image(), { src, onload: () => requestDrawing() }));

/** Each texture that was made, by its file and the way that it is sampled. @type {Map<string, WebGLTexture>} */
const textures = new Map();

/** @param {WebGL2RenderingContext} gl @param {Entry["images"][number]} image */
function makeTexture(gl, { file, isSrgb, repeats, isNearest }) {
  if (!IMAGES[file].complete) throw new NoPicture("The images are loading.");
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  gl.texImage2D(gl.TEXTURE_2D, 0, isSrgb ? gl.SRGB8_ALPHA8 : gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, IMAGES[file]);
  for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, axis, repeats ? gl.REPEAT : gl.CLAMP_TO_EDGE);
  for (const way of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, way, isNearest ? gl.NEAREST : gl.LINEAR);
  return texture;
}

/** @param {WebGL2RenderingContext} gl @param {WebGLProgram} program @param {Entry} entry */
function bindImages(gl, program, entry) {
  entry.images.forEach((image, unit) => {
    const key = JSON.stringify(image);
    gl.activeTexture(gl.TEXTURE0 + unit);
    const texture = textures.get(key) ?? makeTexture(gl, image);
    textures.set(key, texture);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.uniform1i(gl.getUniformLocation(program, `image${unit}`), unit);
  });
}
