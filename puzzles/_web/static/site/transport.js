// The static site's transport: Python runs in a worker of this page.

import { byId } from "../dom.js";
import { build } from "./build.js";
import { keepForOffline } from "./offline.js";
import { Python } from "./python.js";
import { Queue } from "./queue.js";

const PROGRESS_MS = 250;
const STARTING = "Starting the solvers…";

// A tap on a kept board has no effect until Python has started, so it is acknowledged.
byId("game").addEventListener("pointerup", ({ target }) => {
  const isMove = target instanceof Element && target.closest(".needs-board");
  if (isMove) byId("site-loading").textContent = "Starting… Your moves will follow.";
});

const queue = new Queue(
  new Python((state) => {
    byId("site-loading").textContent = STARTING;
    byId("site-loading").hidden = state !== "starting";
    if (state === "ready") keepForOffline();
  }),
);

/** @type {Transport["games"]} */
export async function games() {
  return { result: build.games };
}

/** @type {Transport["exchange"]} */
export async function exchange(game, body, { signal, onProgress }) {
  // The clock is the page's, so that a search can be cancelled even if it reports nothing.
  let [clock, began] = [0, 0];
  /** @type {Progress} */
  let latest;
  const tick = () => onProgress?.({ ...latest, seconds: (performance.now() - began) / 1000 });
  const note = (/** @type {Progress} */ progress) => {
    latest = progress;
    began ||= performance.now();
    clock ||= setInterval(tick, PROGRESS_MS);
  };
  const job = { game, body, type: JSON.parse(body).type, onProgress: note };
  try {
    return (await queue.answer(job, signal)) ?? (await answerApart(job, signal));
  } finally {
    clearInterval(clock);
  }
}

/**
 * A player who plays on while a book is made needs a second worker, for as long as that takes.
 * @param {import("./queue.js").Job} job
 * @param {AbortSignal} [signal]
 */
async function answerApart(job, signal) {
  const python = new Python(() => {});
  try {
    return (await new Queue(python).answer(job, signal)) ?? {};
  } finally {
    python.close();
  }
}
