"use strict";

// A Camera pans and zooms an SVG through its viewBox.
class Camera {
  constructor(canvas) {
    this.canvas = canvas;
    this.svg = canvas.querySelector("svg");
    this.blockLabels = this.svg.querySelectorAll(".cluster text");
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    this.whole = { x, y, width, height };
    this.show(this.whole);
    new ResizeObserver(() => (this.fitted ? this.show(this.fitted) : this.update())).observe(canvas);
    this.listen();
  }

  // The state is the point at the canvas's centre, and a scale in pixels for each unit of the SVG.
  // Until the user moves it, the camera keeps a box fitted as the canvas changes size.
  update(fitted = null) {
    this.fitted = fitted;
    const width = this.canvas.clientWidth / this.scale;
    const height = this.canvas.clientHeight / this.scale;
    this.svg.setAttribute("viewBox", `${this.x - width / 2} ${this.y - height / 2} ${width} ${height}`);
    // From far away the blocks' names are the only landmarks, so they stay legible.
    const size = Math.max(12, Math.round(10 / this.scale));
    for (const label of this.blockLabels) label.style.fontSize = `${size}px`;
    this.svg.classList.toggle("far", size > 40);
  }

  scaleToFit(box, most = 1.4) {
    const margin = 24;
    const room = (pixels) => Math.max(margin, pixels - margin);
    return Math.min(most, room(this.canvas.clientWidth) / box.width, room(this.canvas.clientHeight) / box.height);
  }

  show(box) {
    this.x = box.x + box.width / 2;
    this.y = box.y + box.height / 2;
    this.scale = this.scaleToFit(box, box.mostScale);
    this.update(box);
  }

  showElements(elements, mostScale) {
    if (elements.length === 0) return;
    const canvas = this.canvas.getBoundingClientRect();
    let left = Infinity, top = Infinity, right = -Infinity, bottom = -Infinity;
    for (const element of elements) {
      const box = element.getBoundingClientRect();
      left = Math.min(left, box.left);
      top = Math.min(top, box.top);
      right = Math.max(right, box.right);
      bottom = Math.max(bottom, box.bottom);
    }
    const padding = 16;
    this.show({
      x: this.x + (left - canvas.left - canvas.width / 2) / this.scale - padding,
      y: this.y + (top - canvas.top - canvas.height / 2) / this.scale - padding,
      width: (right - left) / this.scale + 2 * padding,
      height: (bottom - top) / this.scale + 2 * padding,
      mostScale,
    });
  }

  pan(dx, dy) {
    this.x -= dx / this.scale;
    this.y -= dy / this.scale;
    this.update();
  }

  // zoom keeps still the point that is dx and dy pixels from the centre.
  zoom(factor, dx = 0, dy = 0) {
    const scale = Math.min(6, Math.max(this.scaleToFit(this.whole) / 2, this.scale * factor));
    this.x += dx / this.scale - dx / scale;
    this.y += dy / this.scale - dy / scale;
    this.scale = scale;
    this.update();
  }

  listen() {
    const canvas = this.canvas;
    const zoomAt = (event, factor) => {
      const box = canvas.getBoundingClientRect();
      this.zoom(factor, event.clientX - box.left - box.width / 2, event.clientY - box.top - box.height / 2);
    };
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      zoomAt(event, Math.exp(-pixels / 400));
    }, { passive: false });
    canvas.addEventListener("dblclick", (event) => zoomAt(event, Math.max(1.5, 1 / this.scale)));

    let last = null;
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      last = event;
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (last?.pointerId !== event.pointerId) return;
      this.pan(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    });
    canvas.addEventListener("lostpointercapture", () => { last = null; });

    const keys = new Map([
      ["ArrowLeft", () => this.pan(60, 0)], ["ArrowRight", () => this.pan(-60, 0)],
      ["ArrowUp", () => this.pan(0, 60)], ["ArrowDown", () => this.pan(0, -60)],
      ["+", () => this.zoom(1.5)], ["=", () => this.zoom(1.5)], ["-", () => this.zoom(1 / 1.5)],
      ["0", () => this.show(this.whole)],
    ]);
    canvas.addEventListener("keydown", (event) => {
      if (!keys.has(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      keys.get(event.key)();
    });
  }
}

// A note is a title, and then pairs of a label and a value. All of it is set as text.
function showTooltip(note, { clientX, clientY } = {}) {
  const tooltip = document.getElementById("tooltip");
  tooltip.hidden = !note;
  if (!note) return;
  const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  const list = element("dl", "");
  list.append(...note.slice(1).map((text, i) => element(i % 2 ? "dd" : "dt", text)));
  tooltip.replaceChildren(element("b", note[0]), list);
  const place = (at, size, limit) => Math.max(0, at + 14 + size < limit ? at + 14 : at - 14 - size);
  const x = place(clientX, tooltip.offsetWidth, innerWidth);
  const y = place(clientY, tooltip.offsetHeight, innerHeight);
  tooltip.style.transform = `translate(${x}px, ${y}px)`;
}

// onChoice makes an element work as a button does, by mouse and by keyboard.
function onChoice(control, choose) {
  control.tabIndex = 0;
  control.addEventListener("click", () => choose(false));
  control.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    choose(true);
  });
}

// A Viewer ties one function's drawing to its toolbar and tables.
class Viewer {
  constructor(section) {
    this.section = section;
    this.data = JSON.parse(this.part("script").textContent);
    this.camera = new Camera(this.part(".canvas"));
    this.index();
    this.listen();
  }

  part(selector) { return this.section.querySelector(selector); }

  // index finds each element's note and name, and each channel's wires and buffers.
  index() {
    this.notes = new Map();
    this.names = [];
    this.links = this.data.channels.map(() => []);
    for (const title of this.camera.svg.querySelectorAll("title")) title.remove();
    for (const element of this.camera.svg.querySelectorAll(".node, .edge")) {
      const [, kind, number, buffer] = element.id.match(/([uac])(\d+)(?:b(\d+)|[et]\d+)?$/);
      if (kind === "u") {
        this.notes.set(element, this.data.units[number]);
        this.names.push({ name: this.data.units[number][0], element });
      } else if (kind === "a") {
        this.names.push({ name: element.textContent.trim(), element });
      } else {
        const channel = this.data.channels[number];
        this.notes.set(element, channel.note);
        this.links[number].push(element);
        if (channel.buffers?.[buffer]) this.names.push({ name: channel.buffers[buffer], element });
      }
    }
    this.data.channels.forEach(({ name }, number) => name && this.names.push({ name, element: this.links[number][0], channel: number }));
    this.names.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
    // A wire is too thin to point at, so each gets a wide, invisible twin.
    for (const wire of this.camera.svg.querySelectorAll(".edge path")) {
      const reach = wire.cloneNode();
      wire.classList.add("wire");
      reach.classList.add("reach");
      wire.after(reach);
    }
  }

  listen() {
    const on = (selector, type, handler) => this.part(selector).addEventListener(type, handler);
    on(".zoom-in", "click", () => this.camera.zoom(1.5));
    on(".zoom-out", "click", () => this.camera.zoom(1 / 1.5));
    on(".fit", "click", () => this.camera.show(this.camera.whole));
    on(".highlight", "change", (event) => this.highlight(event.target.value));
    on(".find", "input", (event) => this.find(event.target.value, 0));
    on(".find", "keydown", (event) => {
      if (event.key === "Enter") this.find(event.target.value, this.match + (event.shiftKey ? -1 : 1));
    });
    on(".canvas", "pointermove", (event) => showTooltip(this.notes.get(event.target.closest(".node, .edge")), event));
    on(".canvas", "pointerleave", () => showTooltip());

    on(".canvas", "keydown", (event) => event.key === "Enter" && this.describe(this.central()));
    this.section.addEventListener("focusout", () => showTooltip());
    this.section.addEventListener("keydown", (event) => event.key === "Escape" && showTooltip());

    for (const control of this.section.querySelectorAll("[data-target]")) {
      onChoice(control, (byKeyboard) => this.choose(control, byKeyboard));
    }
  }

  choose(control, byKeyboard) {
    const target = control.dataset.target;
    this.camera.canvas.scrollIntoView({ block: "nearest" });
    if (/^c\d+$/.test(target)) {
      const elements = this.elementsOf([target.slice(1)]);
      this.point(elements);
      if (byKeyboard) this.describe(elements[0]);
    } else {
      this.highlight(control.classList.contains("chosen") ? "" : target);
      if (byKeyboard) this.describe(this.part(".found"));
    }
  }

  // describe shows an element's details beside it, as pointing at it does.
  describe(element) {
    const box = element?.getBoundingClientRect();
    showTooltip(this.notes.get(element), { clientX: box?.right, clientY: box?.bottom });
  }

  // central returns the unit or buffer nearest to the middle of the view.
  central() {
    const middle = (element) => {
      const box = element.getBoundingClientRect();
      return [box.left + box.width / 2, box.top + box.height / 2];
    };
    const [x, y] = middle(this.camera.canvas);
    const nodes = [...this.notes.keys()].filter((element) => element.matches(".node"));
    const distances = nodes.map(middle).map(([nodeX, nodeY]) => Math.hypot(nodeX - x, nodeY - y));
    return nodes[distances.indexOf(Math.min(...distances))];
  }

  // elementsOf returns the channels' wires, buffers and ends.
  elementsOf(channels = []) {
    return channels.flatMap((number) => {
      const { from, to } = this.data.channels[number];
      return from ? [...this.links[number], document.getElementById(from), document.getElementById(to)] : [];
    });
  }

  // mark gives a class to these elements and no others.
  mark(name, elements) {
    for (const element of this.section.querySelectorAll("." + name)) element.classList.remove(name);
    for (const element of elements) element.classList.add(name);
  }

  highlight(key) {
    const highlight = this.data.highlights.find((h) => h.key === key);
    const strong = this.elementsOf(highlight?.strong);
    const lit = [...this.elementsOf(highlight?.lit), ...strong];
    this.mark("found", highlight?.buffer ? [document.getElementById(highlight.buffer)].filter(Boolean) : []);
    this.mark("lit", lit);
    this.mark("strong", strong);
    this.mark("dimmed", highlight ? [this.camera.svg] : []);
    this.mark("chosen", this.section.querySelectorAll(`[data-target="${key}"]`));
    this.part(".highlight").value = /^(finding|buffer)-/.test(key) ? "" : key;
    this.part(".caption").textContent = highlight?.caption ?? "";
    if (highlight) this.camera.showElements(highlight.buffer || strong.length === 0 ? lit : strong, strong.length > 0 ? 3 : 1.4);
    else this.camera.show(this.camera.whole);
  }

  point(elements) {
    this.mark("found", elements);
    this.camera.showElements(elements);
  }

  // find goes to one of the names that contain the text. An exact match comes first.
  // Channels count only once the text has a dot, or else each unit would match several times.
  find(text, position) {
    const wanted = text.trim().toLowerCase();
    const exact = ({ name }) => name.toLowerCase() === wanted;
    const matches = wanted ? this.names.filter(({ name, channel }) =>
      name.toLowerCase().includes(wanted) && (channel === undefined || wanted.includes("."))) : [];
    matches.sort((a, b) => exact(b) - exact(a));
    this.match = (position + matches.length) % matches.length || 0;
    const match = matches[this.match];
    this.point(match?.channel !== undefined ? this.elementsOf([match.channel]) : match ? [match.element] : []);
    this.describe(match?.element);
    this.part(".matches").value = match ? `${match.name} (${this.match + 1} of ${matches.length})` : wanted && "no match";
  }
}

// sortBy orders a table's rows by a column, and the other way round if they are in that order already.
function sortBy(heading) {
  const table = heading.closest("table");
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const text = (body) => body.rows[0].cells[heading.cellIndex].textContent;
  const number = (body) => parseFloat(text(body).replaceAll(",", ""));
  const compare = heading.matches(".number")
    ? (a, b) => isNaN(number(a)) - isNaN(number(b)) || sign * (number(a) - number(b)) || 0
    : (a, b) => sign * text(a).localeCompare(text(b), "en", { numeric: true });
  const bodies = [...table.tBodies];
  table.append(...bodies.filter((body) => !body.matches(".footer")).sort(compare), ...bodies.filter((body) => body.matches(".footer")));
}

// A drawing is measured when it is first shown.
const viewers = new Map();
function wake() {
  for (const section of document.querySelectorAll("section.drawn:not([hidden])")) {
    if (!viewers.has(section)) viewers.set(section, new Viewer(section));
  }
}

// showPoint shows the circuit at one point of a sweep, in place of the others.
function showPoint(id) {
  for (const section of document.querySelectorAll("section.function")) section.hidden = section.id !== id;
  for (const control of points) control.classList.toggle("chosen", control.dataset.target === id);
  wake();
}

const points = document.querySelectorAll(".sweep [data-target]");
for (const control of points) onChoice(control, () => showPoint(control.dataset.target));
for (const button of document.querySelectorAll("th button")) button.addEventListener("click", () => sortBy(button.parentElement));
if (points.length > 0) showPoint("f0");
wake();
