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

  scaleToFit(box) {
    const margin = 24;
    const room = (pixels) => Math.max(margin, pixels - margin);
    return Math.min(1.4, room(this.canvas.clientWidth) / box.width, room(this.canvas.clientHeight) / box.height);
  }

  show(box) {
    this.x = box.x + box.width / 2;
    this.y = box.y + box.height / 2;
    this.scale = this.scaleToFit(box);
    this.update(box);
  }

  showElements(elements) {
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
function showTooltip(note, event) {
  const tooltip = document.getElementById("tooltip");
  tooltip.hidden = !note;
  if (!note) return;
  const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  const list = element("dl", "");
  list.append(...note.slice(1).map((text, i) => element(i % 2 ? "dd" : "dt", text)));
  tooltip.replaceChildren(element("b", note[0]), list);
  const place = (at, size, limit) => Math.max(0, at + 14 + size < limit ? at + 14 : at - 14 - size);
  const x = place(event.clientX, tooltip.offsetWidth, innerWidth);
  const y = place(event.clientY, tooltip.offsetHeight, innerHeight);
  tooltip.style.transform = `translate(${x}px, ${y}px)`;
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

    for (const control of this.section.querySelectorAll("[data-target]")) {
      control.tabIndex = 0;
      control.addEventListener("click", () => this.choose(control));
      control.addEventListener("keydown", (event) => event.key === "Enter" && this.choose(control));
    }
  }

  choose(control) {
    const target = control.dataset.target;
    if (/^c\d+$/.test(target)) {
      this.point(this.elementsOf([target.slice(1)]));
    } else {
      this.highlight(control.classList.contains("chosen") ? "" : target);
    }
    this.camera.canvas.scrollIntoView({ block: "nearest" });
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
    this.mark("found", []);
    this.mark("lit", lit);
    this.mark("strong", strong);
    this.mark("dimmed", highlight ? [this.camera.svg] : []);
    this.mark("chosen", this.section.querySelectorAll(`[data-target="${key}"]`));
    this.part(".highlight").value = key;
    this.part(".caption").textContent = highlight?.caption ?? "";
    if (highlight) this.camera.showElements(lit);
    else this.camera.show(this.camera.whole);
  }

  point(elements) {
    this.mark("found", elements);
    this.camera.showElements(elements);
  }

  // find goes to one of the names that contain the text. An exact match comes first.
  find(text, position) {
    const wanted = text.trim().toLowerCase();
    const exact = ({ name }) => name.toLowerCase() === wanted;
    const matches = wanted ? this.names.filter(({ name }) => name.toLowerCase().includes(wanted)) : [];
    matches.sort((a, b) => exact(b) - exact(a));
    this.match = (position + matches.length) % matches.length || 0;
    const match = matches[this.match];
    this.point(match ? [match.element] : []);
    this.part(".matches").value = match ? `${match.name} (${this.match + 1} of ${matches.length})` : wanted && "no match";
  }
}

for (const section of document.querySelectorAll("section.drawn")) new Viewer(section);
