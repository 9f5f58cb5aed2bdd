// A picture that the server holds, and the requests about it.

import { request } from "./page.js";

const GONE = 410;

/** Raw RGBA and its place, as {left, top, pixels}. An empty hole has no pixels. */
async function readPatch(response) {
  const [left, top, width, height] = response.headers.get("X-Box").split(",").map(Number);
  const bytes = new Uint8ClampedArray(await response.arrayBuffer());
  return { left, top, pixels: width ? new ImageData(bytes, width, height) : null };
}

export class Picture {
  static async open(file) {
    const picture = Object.assign(new Picture(), { file });
    picture.whole = await readPatch(await picture.#upload());
    return picture;
  }

  async fill(job) {
    return readPatch(await this.#ask("/api/fill", job));
  }

  async hasHud(shape) {
    return (await (await this.#ask("/api/hud", { shapes: [shape] })).json()).found;
  }

  /** `what` is "filled" or "mask". The server writes the file, so depth, alpha and profile are kept. */
  async download(what, job) {
    const href = URL.createObjectURL(await (await this.#ask(`/api/download/${what}`, job)).blob());
    const download = `${this.file.name.replace(/\.[^.]*$/, "")}-${what}.png`;
    Object.assign(document.createElement("a"), { href, download }).click();
    URL.revokeObjectURL(href);
  }

  async #upload() {
    const response = await request(
      `/api/pictures?${new URLSearchParams({ name: this.file.name })}`,
      this.file,
    );
    this.key = response.headers.get("X-Picture");
    return response;
  }

  /** If the server has forgotten the picture, as after a restart, send it again: no work is lost. */
  async #ask(url, job) {
    const send = () => request(url, { ...job, picture: this.key });
    return send().catch(async (error) => {
      if (error.status !== GONE) throw error;
      await (await this.#upload()).arrayBuffer();
      return send();
    });
  }
}
