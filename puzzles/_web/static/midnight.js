// A page that is left open overnight moves on to the new day, though never under a busy player.

const LOOK_EVERY_MS = 20_000;
const IDLE_MS = 10 * 60_000;

/** @param {() => import("./session.js").Session} session That of the puzzle that is showing. */
export function watchForMidnight(session) {
  let day = new Date().toDateString();
  let lastUsed = Date.now();
  const look = () => {
    const isBusy = session().position?.answer && Date.now() - lastUsed < IDLE_MS;
    const today = new Date().toDateString();
    if (today === day || document.hidden || isBusy) return;
    day = today;
    session().arrive();
  };
  setInterval(look, LOOK_EVERY_MS);
  document.addEventListener("visibilitychange", look);
  addEventListener("focus", look);
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => (lastUsed = Date.now()), { capture: true });
  }
}
