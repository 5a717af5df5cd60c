// Has the service worker keep the site, and says when it has.

import { byId } from "../dom.js";
import { build } from "./build.js";

/** Call it once Python has started: the files then come from the browser's cache. */
export async function keepForOffline() {
  const say = (/** @type {string} */ text) => (byId("site-offline").textContent = text);
  try {
    const { serviceWorker } = navigator;
    const registration = await serviceWorker.register("service-worker.js");
    const { installing, active } = registration;
    installing?.addEventListener("statechange", () => {
      if (installing.state === "redundant" && !registration.active) say("Not kept for offline use");
    });
    if (active) registration.update().catch(() => {}); // It fails offline.
    (await serviceWorker.ready).active?.postMessage(build.name);
    say("Works offline");
  } catch {
    say("Not kept for offline use"); // Plain HTTP and private windows may have no service worker.
  }
}
