// What every part of the page needs: elements, requests and messages.
// Text from files only ever goes into textContent or an attribute, never into HTML.

const NOTE_MS = 4000;
const ERROR_MS = 12000;
let messageTimer;

export const $ = (selector, root = document) => root.querySelector(selector);

export const fromTemplate = (selector) => $(selector).content.firstElementChild.cloneNode(true);

export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** The address of a file in the workdir. `kind` is "frames" or "thumbnails". */
export const fileUrl = (kind, path) => `/${kind}/${path.split("/").map(encodeURIComponent).join("/")}`;

export function tell(text, isError = false) {
  Object.assign($("#message"), { textContent: text, hidden: false, className: isError ? "error" : "" });
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => ($("#message").hidden = true), isError ? ERROR_MS : NOTE_MS);
}

/** GET, or with a body POST. A failure throws the server's own words, which main.js shows. */
export async function request(url, body) {
  const payload = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(url, body ? { method: "POST", body: payload } : {}).catch(() => {
    throw new Error("The studio does not answer. Is `mcfill studio` still running?");
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: response.statusText }));
  throw Object.assign(new Error(error), { status: response.status });
}

export const requestJson = async (url, body) => (await request(url, body)).json();
