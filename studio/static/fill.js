// The Fill tab: the open picture, what has been painted on it, and a pane for each chosen model.

import { Brush } from "./brush.js";
import { $, element, fileUrl, request, requestJson, tell } from "./page.js";
import { Pane } from "./pane.js";
import { Picture } from "./picture.js";
import { Viewport } from "./viewport.js";

const ZOOM_STEP = 1.5;

let maxUploadMb, picture, viewport, brush;
let panes = [];
let history = [[]]; // the list of shapes after each edit
let now = 0; // the place in it, which undo moves back
let variant = 0;

const job = () => ({ shapes: history[now], variant, sharpness: Number($("#sharpness").value) });
const placePanes = () => panes.forEach((pane) => pane.place(viewport));

function refill() {
  $("#undo").disabled = now === 0;
  $("#redo").disabled = now === history.length - 1;
  $("#clear").disabled = $("#variant").disabled = !history[now].length;
  for (const pane of panes) pane.fill(job());
}

function edit(shapes) {
  history = [...history.slice(0, ++now), shapes];
  refill();
}

async function open(file) {
  if (file.size > maxUploadMb * 1e6) throw new Error(`${file.name} is over the limit of ${maxUploadMb} MB.`);
  picture = await Picture.open(file);
  viewport = new Viewport(picture.whole.pixels);
  brush = new Brush(viewport, showBrush, (shape) => edit([...history[now], shape]));
  [history, now, variant, panes] = [[[]], 0, 0, []];
  $("#message").hidden = true;
  $("#edits").disabled = false;
  location.hash = "#fill";
  arrangePanes();
  refill();
  panes[0].stage.focus();
}

/** Open a frame of the workdir, by its path there. */
export async function openFrame(path) {
  const blob = await (await request(fileUrl("frames", path))).blob();
  await open(new File([blob], path.split("/").at(-1)));
}

function showBrush(place, radius, draft) {
  placePanes();
  for (const pane of panes) pane.showBrush(place, radius, draft);
}

function makeCurrent(current) {
  for (const pane of panes) pane.root.classList.toggle("current", pane === current);
}

function newPane(model) {
  const pane = new Pane(picture, model);
  brush.attach(pane);
  pane.root.addEventListener("focusin", () => makeCurrent(pane));
  $(".divider", pane.root).oninput = (event) => moveDivider(event.target.value);
  pane.fill(job());
  return pane;
}

function arrangePanes() {
  const models = [...document.querySelectorAll("#models :checked")].map((box) => box.value);
  panes = models.map((model) => panes.find((pane) => pane.model === model) ?? newPane(model));
  $("#panes").replaceChildren(...panes.map((pane) => pane.root));
  const isWide = picture.whole.pixels.width > 1.3 * picture.whole.pixels.height;
  $("#panes").style.setProperty(
    "--columns",
    panes.length === 3 && !isWide ? 3 : Math.ceil(Math.sqrt(panes.length)),
  );
  makeCurrent(panes[0]);
  moveDivider(50);
  placePanes();
}

function moveDivider(percent) {
  $("#panes").style.setProperty("--divider", `${percent}%`);
  for (const divider of document.querySelectorAll(".divider")) divider.value = percent;
}

function modelChip(model, index) {
  const box = element("input", { type: "checkbox", value: model, checked: index === 0 });
  const load = () => request(`/api/load?${new URLSearchParams({ model })}`, {});
  box.onchange = () => {
    if (!$("#models :checked")) box.checked = true;
    if (box.checked) load();
    if (picture) arrangePanes();
  };
  if (box.checked) load();
  const chip = element("label", { textContent: model });
  chip.prepend(box);
  return chip;
}

async function removeHud(hand) {
  const shape = { kind: "hud", hand };
  if (await picture.hasHud(shape)) edit([...history[now], shape]);
  else tell("No crosshair or hotbar was found in this picture. You can still paint over them.");
}

async function showSamples() {
  const buttons = (await requestJson("/api/samples")).map((path) => {
    const button = element("button", { title: path, onclick: () => openFrame(path) });
    button.append(element("img", { src: fileUrl("frames", path), alt: path.split("/").at(-2) }));
    return button;
  });
  $("#strip").replaceChildren(...buttons);
  $("#samples").hidden = !buttons.length;
  $("#no-samples").hidden = buttons.length > 0;
}

/** From a drop or a paste. */
function receive(event, files) {
  event.preventDefault();
  if (files.length) open(files[0]);
  else tell("That is not a picture file. Save the picture first, and then drop it here.");
}

function changeView(change) {
  if (picture) change(panes[0].bounds);
  placePanes();
}

export function startFill(status) {
  maxUploadMb = status.maxUploadMb;
  $("#sharpness").value = status.sharpness;
  $("#models").replaceChildren(...status.models.map(modelChip));

  $("#open").onclick = $("#choose").onclick = () => $("#file").click();
  $("#file").onchange = ({ target }) => open(target.files[0]).finally(() => (target.value = ""));
  window.ondragover = (event) => event.preventDefault();
  window.ondrop = (event) => receive(event, event.dataTransfer.files);
  document.onpaste = (event) => receive(event, event.clipboardData.files);
  $("#shuffle").onclick = showSamples;

  $("#tools").onchange = (event) => ($("#panes").dataset.tool = event.target.value);
  $("#hud").onclick = () => removeHud(false);
  $("#hand").onclick = () => removeHud(true);
  $("#clear").onclick = () => edit([]);
  $("#undo").onclick = () => (now--, refill());
  $("#redo").onclick = () => (now++, refill());
  $("#variant").onclick = () => (variant++, refill());
  $("#sharpness").onchange = refill;

  $("#zoom-in").onclick = () => changeView((stage) => viewport.zoomBy(ZOOM_STEP, stage, brush.place));
  $("#zoom-out").onclick = () => changeView((stage) => viewport.zoomBy(1 / ZOOM_STEP, stage));
  $("#zoom-fit").onclick = () => changeView(() => viewport.fit());
  new ResizeObserver(placePanes).observe($("#panes"));

  refill();
  showSamples();
}
