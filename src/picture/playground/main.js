// Joins the parts: every event changes the look, and then all that shows it follows.

let frameRequest = 0;

/** Draws once in the next frame, however often it is asked. The stage is busy until then. */
function requestDrawing() {
  $("#stage").ariaBusy = "true";
  frameRequest ||= requestAnimationFrame(() => {
    frameRequest = 0;
    try {
      // The curve is read back, which would wait for the picture if that came first.
      const isOnCurve = drawCurve();
      showTrouble(drawPicture(look.entry), isOnCurve);
      $("#problem").textContent = "";
    } catch (error) {
      if (!(error instanceof NoPicture)) throw error;
      $("#problem").textContent = error.message;
      showTrouble([], false);
    }
    showText();
    $("#stage").ariaBusy = "false";
  });
}

function showLook() {
  controlUpdates.forEach((update) => update());
  showText();
  requestDrawing();
}

/** Follows a change that the user made to a value. */
function changed() {
  showLook();
  writeAddress();
}

/** Builds all that depends on which functions are chosen. @param {string} notice */
function rebuild(notice) {
  const { id, isLit, isFlat, size, black, white, axis } = look.entry;
  document.title = `${id} · rimlight`;
  $("#function").textContent = id;
  $("#notice").textContent = notice;
  canvas.classList.toggle("lit", isLit);
  canvas.ariaLabel = isFlat ? "The shader's picture" : "The function on a sphere";
  $("#frame").style.setProperty("--aspect", String(size[0] / size[1]));
  $("#levels").replaceChildren(...(axis.isColor ? [] : [digits(black).replace("-", "−"), make("i"), digits(white)]));
  buildPanel();
  describeFinding();
  listFormats();
  showLook();
}

/** @param {Entry} entry */
function openEntry(entry) {
  choose(entry);
  rebuild("");
  writeAddress();
  $("main").scrollTop = 0;
}

function reset() {
  const tuned = [...curvedEntries().flatMap((entry) => entry.controls), ...LIGHT_ANGLES].filter((own) => look.changed.has(own));
  if (tuned.length > 0) keepInHistory();
  tuned.forEach((control) => look.changed.delete(control));
  rebuild(tuned.length > 0 ? "The values and the light are reset. The browser's Back undoes that." : "");
  writeAddress();
}

/** Puts the light over the pointer, or behind the sphere beyond its edge. @param {PointerEvent} event */
function dragLight(event) {
  if (!canvas.hasPointerCapture(event.pointerId) || !look.entry.isLit) return;
  const [x, y] = [(2 * event.offsetX) / canvas.clientWidth - 1, 1 - (2 * event.offsetY) / canvas.clientHeight];
  /** The sphere's radius, where the canvas reaches to 1: `FILL` in preview/shape.rs. */
  const RADIUS = 0.9;
  const z = RADIUS - (x * x + y * y) / RADIUS;
  const angles = [Math.atan2(x, z), Math.atan2(y, Math.hypot(x, z))];
  LIGHT_ANGLES.forEach((control, at) => set(control, [Math.round(angles[at] / RADIANS)]));
  changed();
}

canvas.onpointermove = dragLight;
canvas.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  canvas.setPointerCapture(event.pointerId);
  dragLight(event);
});
canvas.addEventListener("webglcontextlost", (event) => {
  // This asks the browser to give the context back.
  event.preventDefault();
  programs.clear();
  textures.clear();
  requestDrawing();
});
canvas.addEventListener("webglcontextrestored", requestDrawing);
new ResizeObserver(requestDrawing).observe($("#curve"));

// A touch need not move the focus, and a box that keeps it would go on showing what was typed.
document.addEventListener("pointerdown", ({ target }) => {
  const box = document.activeElement;
  if (box instanceof HTMLInputElement && box !== target && box.type === "text") box.blur();
});

$("#function").onclick = openChooser;
$("#previous").onclick = () => openNeighbour(-1);
$("#next").onclick = () => openNeighbour(1);
$("#reset").onclick = reset;
$("#copy").onclick = copyText;
formatList.oninput = chooseFormat;
$("#second").oninput = () => {
  look.second = look.wantedSecond = ENTRIES.get(element("#second", HTMLSelectElement).value);
  rebuild("");
  writeAddress();
};
$("#log").oninput = () => {
  look.isLog = element("#log", HTMLInputElement).checked;
  changed();
};

search.oninput = listFound;
chooser.onkeydown = steerChooser;
chooser.addEventListener("click", ({ target }) => target === chooser && chooser.close());
document.onkeydown = (event) => {
  const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
  if (event.key !== "/" || chooser.open || isTyping) return;
  event.preventDefault();
  openChooser();
};

addEventListener("hashchange", () => rebuild(readAddress()));
rebuild(readAddress());
