// Has the service worker keep the site, and says when it has.

import { byId } from "../dom.js";
import { build } from "./build.js";

const [KEPT, NOT_KEPT] = ["Works offline", "Not kept for offline use"];

const REST_MS = 3000;

const say = (/** @type {string} */ text) => (byId("site-offline").textContent = text);

/** Call it once Python has started: the files then come from the browser's cache. */
export async function keepForOffline() {
  try {
    const { serviceWorker } = navigator;
    // On a later visit this is only a check, and the first moves should have the processor.
    if (serviceWorker.controller) await new Promise((resolve) => setTimeout(resolve, REST_MS));
    const registration = await serviceWorker.register("service-worker.js");
    const { installing, active } = registration;
    installing?.addEventListener("statechange", () => {
      if (installing.state === "redundant" && !registration.active) say(NOT_KEPT);
    });
    if (active) registration.update().catch(() => {}); // It fails offline.
    serviceWorker.addEventListener("controllerchange", checkCache);
    addEventListener("online", checkCache);
    document.addEventListener("visibilitychange", checkCache);
    await checkCache();
  } catch {
    say(NOT_KEPT); // Plain HTTP and private windows may have no service worker.
  }
}

/** The service worker fetches again what has gone from its cache, and says if it is whole. */
async function checkCache() {
  if (document.hidden) return;
  const { active } = await navigator.serviceWorker.ready;
  const { port1: ours, port2: theirs } = new MessageChannel();
  ours.onmessage = ({ data: isWhole }) => say(isWhole ? KEPT : NOT_KEPT);
  active?.postMessage(build.name, [theirs]);
}
