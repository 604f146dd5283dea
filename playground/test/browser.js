// Serves dist/ as the plainest web server would, and opens it in Chromium.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname } from "node:path";

import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

const server = createServer(async ({ url }, response) => {
  const name = url.endsWith("/") ? "index.html" : basename(url);
  const bytes = await readFile(new URL(`../dist/${name}`, import.meta.url)).catch(() => null);
  response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" }).end(bytes);
});
await once(server.listen(0, "127.0.0.1"), "listening");
export const origin = `http://127.0.0.1:${server.address().port}`;

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});

export async function close() {
  await browser.close();
  server.close();
}

/** Opens the playground for `use`. Asserts that no script failed, and that nothing was asked of another site. */
export async function visit(use, { hash = "", ...options } = {}) {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  const [page, faults] = [await context.newPage(), []];
  page.setDefaultTimeout(30_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  context.on("request", (request) => new URL(request.url()).origin !== origin && faults.push(request.url()));
  try {
    await page.goto(`${origin}/some/folder/${hash}`);
    await listed(page);
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

export const listed = (page) => page.waitForSelector("#barriers[aria-busy=false]", { state: "attached" });
export const texts = (page, selector) => page.locator(`${selector} >> visible=true`).allTextContents();

export async function paste(page, text) {
  await page.focus(".cm-content");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
  await listed(page);
}

/** Presses Check, Fix or Relax, and gives the status line. */
export async function search(page, kind) {
  await page.click(`#${kind}`);
  await page.waitForSelector("#stop:disabled");
  return page.textContent("#status");
}
