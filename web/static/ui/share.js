// Hands a link to somebody else.

import { button, html } from "./dom.js";
import { notify } from "./messages.js";

/** What to say beside a link that no other device can open, or nothing. */
export const reachWarning = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname)
  ? " This address works only on this computer."
  : "";

/**
 * A field that shows a link, and the buttons that share and copy it.
 * @param {string} url
 * @param {string} label
 * @param {(text: string) => void} [tell] Says what became of a copy.
 */
export function linkControls(url, label, tell = notify) {
  const field = html("input", { type: "text", "aria-label": label, readonly: true, value: url });
  field.addEventListener("focus", () => field.select());
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(url);
      tell("Link copied.");
    } catch {
      // Over plain HTTP a page may not use the clipboard.
      field.focus();
      tell("The link is selected: copy it from there.");
    }
  };
  // Sharing rejects when its sheet is dismissed.
  const share = () => navigator.share({ title: "Kalah", url }).catch(() => {});
  const buttons = [
    ...("share" in navigator ? [button({ name: "share", label: "Share", onPress: share })] : []),
    button({ name: "copy", label: "Copy link", look: "primary", onPress: copy }),
  ];
  return { field, buttons, warning: reachWarning };
}
