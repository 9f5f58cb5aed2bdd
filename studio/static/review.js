// The Review tab: frames, borderline ones first, and one key to overrule the checks.

import { Grid } from "./grid.js";
import { $, element, fileUrl, fromTemplate, request, requestJson, tell } from "./page.js";

const PAGE = 120; // rows fetched at once
const SETTLE_MS = 60; // a tile that is scrolled past sooner than this loads nothing

let grid;
let listing; // the server's answer for the present filters, with the `rows` and `pages` fetched since
let saving = Promise.resolve(); // decisions go out one after another, so the last key pressed wins

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const isIdentical = (row) => row.check === "duplicate"; // shares its original's content, and so its decision
const stays = (row) => !isIdentical(row) && (listing.decisions[row.sha256] ?? row.margin >= 0);
const isPending = (row) => stays(row) === Boolean(row.reason);
const selectedRow = () => listing?.rows[grid.selected];

function verdict(row) {
  if (row.sha256 in listing.decisions && !isIdentical(row))
    return stays(row) ? "✓ Kept by you" : "✕ Dropped by you";
  return stays(row) ? "Kept" : capitalised(listing.meanings[row.check]);
}

function evidence({ check, score, threshold, margin }) {
  if (!check) return "No check applies to it.";
  if (check === "duplicate") return "The same file, byte for byte. Decide on its original.";
  if (check === "near_duplicate")
    return `${score} of 256 bits differ from its original. Up to ${threshold} is a copy.`;
  const lead = margin < 0 ? "It fails" : "Its closest call is";
  return `${lead} the “${check}” check: ${Number(score.toPrecision(3))}, with a limit of ${threshold}.`;
}

async function fetchRow(index) {
  const { pages, rows, ids, version } = listing;
  const start = index - (index % PAGE);
  pages[start] ??= requestJson("/api/review/rows", { version, ids: ids.slice(start, start + PAGE) }).then(
    (page) => page.forEach((row, offset) => (rows[start + offset] = row)),
  );
  await pages[start];
  return rows[index];
}

function labelTile(tile, row) {
  tile.dataset.state = stays(row) ? "kept" : "dropped";
  tile.title = row.origin;
  $("b", tile).textContent = verdict(row);
  $("span", tile).textContent = row.biome;
}

function makeTile(index) {
  const tile = fromTemplate("#tile");
  tile.ondblclick = () => decide((row) => !stays(row), 0);
  setTimeout(async () => {
    const row = tile.isConnected && (await fetchRow(index));
    if (!row || !tile.isConnected) return;
    const pictures = [row.picture, row.original].filter(Boolean);
    const images = pictures.map((path) =>
      element("img", { src: fileUrl("thumbnails", path), alt: "", draggable: false }),
    );
    $(".pictures", tile).append(...images);
    labelTile(tile, row);
  }, SETTLE_MS);
  return tile;
}

async function showDetail() {
  if (grid.count) await fetchRow(grid.selected);
  const row = selectedRow();
  $("#detail").classList.toggle("blank", !row);
  if (!row) return;
  $("#detail").dataset.state = stays(row) ? "kept" : "dropped";
  $("#verdict").textContent = verdict(row);
  $("#evidence").textContent = evidence(row);
  $("#origin").textContent = row.origin;
  $("#large").src = fileUrl("frames", row.picture);
  $("#original").hidden = !row.original;
  if (row.original) $("#original img").src = fileUrl("frames", row.original);
}

function showPending() {
  const { pending } = listing;
  $("#apply").textContent = pending ? `Apply ${pending} change${pending > 1 ? "s" : ""}` : "Curate again";
  $("#apply").classList.toggle("primary", pending > 0);
}

function setDecision(row, keep) {
  listing.pending -= isPending(row);
  if (keep === null) delete listing.decisions[row.sha256];
  else listing.decisions[row.sha256] = keep;
  listing.pending += isPending(row);
  for (const [index, tile] of grid.tiles) if (listing.rows[index]) labelTile(tile, listing.rows[index]);
  showPending();
  showDetail();
}

/** `choose(row)` is true to keep, false to drop, or null to leave it to the checks. It shows at once. */
function decide(choose, step = 1) {
  const row = selectedRow();
  if (!row) return;
  if (isIdentical(row)) tell("Only one of identical files can stay. Decide on its original.");
  else {
    const [before, keep] = [listing.decisions[row.sha256] ?? null, choose(row)];
    setDecision(row, keep);
    const save = () => request("/api/review/decisions", { sha256: row.sha256, keep });
    saving = saving.then(save).catch((error) => {
      setDecision(row, before);
      tell(`That decision was not saved. ${error.message}`, true);
    });
  }
  grid.select(grid.selected + step);
  $("#grid").focus();
}

function fillOptions(select, anyText, counts, describe) {
  const chosen = select.value;
  const options = Object.entries(counts).map(
    ([name, count]) => new Option(`${describe(name)} (${count.toLocaleString()})`, name),
  );
  select.replaceChildren(new Option(anyText, ""), ...options);
  select.value = chosen in counts ? chosen : "";
}

const query = () => String(new URLSearchParams(new FormData($("#filters"))));

export async function showReview() {
  await saving;
  const asked = query();
  const answer = await requestJson(`/api/review?${asked}`);
  if (asked !== query()) return; // the filters have changed again meanwhile
  $("#no-dataset").hidden = Boolean(answer.version);
  $("#curate").hidden = !answer.hasCaptures;
  if (!answer.version) return;
  const place = listing?.asked === asked ? grid.selected : 0;
  listing = { ...answer, asked, rows: {}, pages: {} };
  fillOptions($("[name=biome]"), "All biomes", answer.biomes, String);
  fillOptions($("[name=reason]"), "Any reason", answer.reasons, (name) => capitalised(answer.meanings[name]));
  if (asked !== query()) return showReview(); // the chosen biome or reason has no frames left
  $("#count").textContent = `${answer.ids.length.toLocaleString()} frames, borderline first`;
  showPending();
  grid.reset(answer.ids.length, answer.shape);
  grid.select(place);
  if (!document.activeElement.matches("#filters :focus-visible")) $("#grid").focus();
}

async function curate({ currentTarget: button }) {
  button.disabled = true;
  tell("Curating…");
  try {
    await saving;
    const { message } = await requestJson("/api/review/apply", {});
    await showReview();
    tell(message);
  } finally {
    button.disabled = false;
  }
}

/** `onTry(path)` opens a frame in the Fill tab. */
export function startReview({ onTry }) {
  grid = new Grid($("#grid"), makeTile, showDetail);
  $("#filters").onchange = showReview;
  $("#keep").onclick = () => decide(() => true);
  $("#drop").onclick = () => decide(() => false);
  $("#flip").onclick = () => decide((row) => !stays(row));
  $("#withdraw").onclick = () => decide(() => null, 0);
  $("#try").onclick = () => selectedRow() && onTry(selectedRow().picture);
  $("#apply").onclick = $("#curate").onclick = curate;
}
