// What outlives a reload. When the browser keeps nothing, values last as long as the page.

const PREFIX = "puzzles.";

/** @type {Map<string, string | null>} The writes that the browser refused. */
const unsaved = new Map();
/** @type {(failing: boolean) => void} */
let reportTrouble = () => {};

/** @param {(failing: boolean) => void} listener Told whether a reload would lose something. */
export function onTrouble(listener) {
  reportTrouble = listener;
}

/** @param {(key: string) => void} listener Told of each key that another tab writes. */
export function onForeignWrite(listener) {
  addEventListener("storage", ({ key }) => key && listener(key.slice(PREFIX.length)));
}

/** @param {string} key */
export function recall(key) {
  const read = () => (unsaved.has(key) ? unsaved.get(key) : localStorage.getItem(PREFIX + key));
  return attempt(() => JSON.parse(read() ?? "null"));
}

/**
 * @param {string} key
 * @param {unknown} value null deletes the key.
 * @returns {boolean} Whether the browser has it.
 */
export function remember(key, value) {
  unsaved.set(key, value === null ? null : JSON.stringify(value));
  // Earlier failures are tried again, as this write may be the one that made room.
  for (const [each, text] of [...unsaved].reverse()) {
    attempt(() => {
      if (text === null) localStorage.removeItem(PREFIX + each);
      else localStorage.setItem(PREFIX + each, text);
      unsaved.delete(each);
    });
  }
  reportTrouble(unsaved.size > 0);
  return !unsaved.has(key);
}

/**
 * The rest of each key that starts so.
 * @param {string} start
 */
export function keysAfter(start) {
  const stored = attempt(() => Object.keys(localStorage)) ?? [];
  const keys = new Set([...stored, ...[...unsaved.keys()].map((key) => PREFIX + key)]);
  const whole = PREFIX + start;
  return [...keys].filter((key) => key.startsWith(whole)).map((key) => key.slice(whole.length));
}

/**
 * What this tab last remembered or, in a new tab, what any did.
 * @param {string} key
 */
export function recallHere(key) {
  return attempt(() => JSON.parse(sessionStorage.getItem(PREFIX + key) ?? "null")) ?? recall(key);
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function rememberHere(key, value) {
  attempt(() => sessionStorage.setItem(PREFIX + key, JSON.stringify(value)));
  remember(key, value);
}

/**
 * Storage throws when it is full, forbidden or spoiled.
 * @template T
 * @param {() => T} use
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
