// Share: a link to what is showing. puzzles/_play/links.py writes what follows its #.

import { byId } from "./dom.js";

const LONG_LINK = 2000; // Some mail and chat programs cut a longer one.

/** @param {() => import("./session.js").Session} session That of the puzzle that is showing. */
export function offerSharing(session) {
  const dialog = byId("share-dialog", HTMLDialogElement);
  const field = byId("share-link", HTMLTextAreaElement);
  const what = byId("share-what", HTMLSelectElement);
  const tell = (/** @type {string} */ text) => (byId("share-news").textContent = text);
  /** @type {string[]} Without the moves and, if there are any, with them. */
  let links = [];

  function show() {
    // The address's query may hold the secret of `puzzles play --lan`, and is left out.
    field.value = `${location.origin}${location.pathname}#${links[what.selectedIndex]}`;
    const notes = [
      !document.getElementById("site") &&
        "This address needs your 'puzzles play'. The part from # on opens on any copy of the page.",
      field.value.length > LONG_LINK && "The link is long: make sure that all of it arrives.",
    ];
    tell(notes.filter(Boolean).join(" "));
  }

  async function copy() {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      tell("The link is copied.");
    } catch {
      tell("This browser does not let the page copy. The link is selected, for you to copy.");
    }
  }

  byId("share").addEventListener("click", () => {
    const current = session();
    current.channel.enqueue(async () => {
      links = await current.channel.ask({ type: "share", position: current.position });
      what.selectedIndex = 0;
      what.disabled = links.length < 2;
      show();
      dialog.showModal();
    });
  });
  what.addEventListener("change", show);
  field.addEventListener("focus", () => field.select());
  byId("share-copy").addEventListener("click", copy);
  byId("share-send").hidden = !navigator.share;
  byId("share-send").addEventListener("click", () => {
    navigator.share({ url: field.value }).catch(({ name }) => {
      if (name !== "AbortError") copy();
    });
  });
}
