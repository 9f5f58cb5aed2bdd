// Tabs, keyboard shortcuts, and the last stop for every error.

import { openFrame, startFill } from "./fill.js";
import { $, requestJson, tell } from "./page.js";
import { showReview, startReview } from "./review.js";

function showTab() {
  const tab = location.hash === "#review" ? "#review" : "#fill";
  for (const main of document.querySelectorAll("main")) main.hidden = `#${main.id}` !== tab;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = String(link.hash === tab);
  if (tab === "#review") showReview();
}

/** Press the visible control whose data-key names this key. */
function onKey(event) {
  let key = event.key === " " ? "space" : event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) key = { z: event.shiftKey ? "y" : "z", y: "y" }[key];
  const needsKey = event.target.matches(key === "space" ? "button, input, select, a" : "select");
  if (!key || needsKey || event.altKey || event.defaultPrevented) return;
  if (key === "escape") $("#message").hidden = true;
  const controls = document.querySelectorAll(`main:not([hidden]) [data-key~="${CSS.escape(key)}"]`);
  const control = [...controls].find((one) => one.offsetParent && !one.closest(".pane:not(.current)"));
  if (!control) return;
  event.preventDefault();
  ($("input", control) ?? control).click();
}

async function openReport(event) {
  event.preventDefault();
  if ((await requestJson("/api/status")).hasReport) window.open($("#report").href);
  else tell("There is no report yet. `mcfill run --seed 42`, a sweep or `mcfill evaluate` writes one.");
}

window.addEventListener("unhandledrejection", (event) => tell(event.reason.message, true));
window.addEventListener("hashchange", showTab);
window.addEventListener("keydown", onKey);
$("#report").addEventListener("click", openReport);

const status = await requestJson("/api/status");
$("#workdir").textContent = status.workdir;
startFill(status);
startReview({ onTry: openFrame });
showTab();
