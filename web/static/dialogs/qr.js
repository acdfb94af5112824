// Links as QR codes, which the server draws.

import { request } from "../api/http.js";
import { Dialog } from "../ui/dialog.js";
import { html, setText, svg } from "../ui/dom.js";
import { linkControls } from "../ui/share.js";

/** Dark on white in either theme, as not every scanner reads the reverse. @param {string} text */
export async function drawQR(text) {
  /** @type {{size: number, path: string}} */
  const { size, path } = await request("POST", "/qr", { body: { text } });
  return svg(
    "svg.qr",
    { viewBox: `0 0 ${size} ${size}`, width: "100%", height: 240, role: "img", "aria-label": "QR code of the link" },
    svg("rect", { width: size, height: size, rx: 2, fill: "#fff" }),
    svg("path", { d: path, fill: "#24140a", "shape-rendering": "crispEdges" }),
  );
}

/** @type {(title: string, text: string, url: string) => Promise<void>} */
export async function showLink(title, text, url) {
  const code = await drawQR(url);
  const outcome = html("p.muted", { role: "status" });
  const { field, buttons, warning } = linkControls(url, "Link", (said) => setText(outcome, said));
  new Dialog(
    { name: "link", title, actions: buttons },
    html("p.muted", text, warning),
    code,
    html("div", field, outcome),
  );
}
