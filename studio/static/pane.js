// One model's view of the picture: the original, the fill over it, and the strokes not yet filled.

import { $, fromTemplate } from "./page.js";

function show(canvas, { left, top, pixels }) {
  Object.assign(canvas, { width: pixels?.width ?? 0, height: pixels?.height ?? 0 });
  Object.assign(canvas.style, { left: `${left}px`, top: `${top}px` });
  if (pixels) canvas.getContext("2d").putImageData(pixels, 0, 0);
}

function outline({ kind, points, size }) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  const [[x0, y0], [x1, y1] = []] = points;
  const line = `M${x0 + 0.5},${y0 + 0.5}` + points.map(([x, y]) => `L${x + 0.5},${y + 0.5}`).join("");
  const [left, top] = [Math.min(x0, x1), Math.min(y0, y1)];
  const box = `M${left},${top}H${Math.max(x0, x1) + 1}V${Math.max(y0, y1) + 1}H${left}`;
  path.setAttribute("d", kind === "box" ? box : line);
  path.setAttribute("stroke-width", size);
  path.classList.add(kind);
  return path;
}

export class Pane {
  root = fromTemplate("#pane");
  stage = $(".stage", this.root);
  #job = { shapes: [] }; // what should be on show
  #filled = []; // the shapes that are
  #draft = null;

  constructor(picture, model) {
    Object.assign(this, { picture, model });
    $("b", this.root).textContent = model;
    show($(".original", this.root), picture.whole);
    $(".save", this.root).onclick = () => picture.download("filled", this.#job);
    $(".save-mask", this.root).onclick = () => picture.download("mask", this.#job);
  }

  get bounds() {
    return this.stage.getBoundingClientRect();
  }

  place(viewport) {
    const [left, top] = viewport.corner(this.bounds);
    const scale = viewport.scale(this.bounds);
    for (const sheet of this.root.querySelectorAll(".sheet")) {
      sheet.style.transform = `translate(${left}px, ${top}px) scale(${scale})`;
    }
    this.stage.style.setProperty("--scale", scale);
    this.stage.classList.toggle("enlarged", scale * devicePixelRatio >= 2);
  }

  /** The brush at the picture's place (x, y), and the shape that it is drawing, if any. */
  showBrush([cx, cy], r, draft) {
    for (const [name, value] of Object.entries({ cx, cy, r }))
      $(".cursor", this.root).setAttribute(name, value);
    this.#draft = draft;
    this.#showUnfilled();
  }

  /** One request at a time: of the jobs that come meanwhile, only the last is sent. */
  async fill(job) {
    this.#job = { ...job, model: this.model };
    this.#showUnfilled();
    if (this.root.ariaBusy === "true") return;
    this.root.ariaBusy = "true";
    const sent = this.#job;
    $("output", this.root).textContent = "";
    try {
      await this.#send(sent);
    } finally {
      this.root.ariaBusy = "false";
      if (sent !== this.#job) this.fill(this.#job);
    }
  }

  async #send(job) {
    const start = performance.now();
    const patch = job.shapes.length ? await this.picture.fill(job) : { left: 0, top: 0, pixels: null };
    show($(".patch", this.root), patch);
    this.#filled = job.shapes;
    this.#showUnfilled();
    const { width, height } = this.picture.whole.pixels;
    const notes = patch.pixels
      ? [`${Math.round(performance.now() - start)} ms`, job.variant && `variant ${job.variant}`]
      : [this.picture.file.name, `${width}×${height}`];
    $("output", this.root).textContent = notes.filter(Boolean).join(" · ");
  }

  #showUnfilled() {
    const waiting = this.#job.shapes.filter((shape) => !this.#filled.includes(shape));
    const drawn = [...waiting, this.#draft].filter((shape) => shape?.points);
    $(".drafts", this.root).replaceChildren(...drawn.map(outline));
  }
}
