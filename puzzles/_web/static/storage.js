// What outlives a reload. When the browser keeps nothing, values last as long as the page.

const PREFIX = "puzzles.";

/** @type {Map<string, string | null>} The writes that the browser refused. */
const unsaved = new Map();
/** @type {(trouble: Trouble) => void} */
let reportTrouble = () => {};
/** @type {() => Iterable<[string, unknown]>} */
let listDispensable = () => [];
let hasAskedToPersist = false;

/** @typedef {"" | "pruned" | "failing"} Trouble While it is failing, a reload loses something. */

/**
 * @param {typeof reportTrouble} listener Told after each write.
 * @param {typeof listDispensable} dispensable What may shrink to make room, in order.
 */
export function onTrouble(listener, dispensable) {
  [reportTrouble, listDispensable] = [listener, dispensable];
}

/** Some browsers ask the person, so this waits until there is something to lose. */
export function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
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
 */
export function remember(key, value) {
  if (textOf(value) !== textOf(recall(key))) rememberAll({ [key]: value });
}

/**
 * No key is deleted unless all the others are written.
 * @param {Record<string, unknown>} values
 */
export function rememberAll(values) {
  // Earlier failures are tried again, as this write may be the one that makes room.
  for (const [key, value] of Object.entries(values)) unsaved.set(key, textOf(value));
  const fits = commit(unsaved);
  if (fits || commitWithLess()) {
    unsaved.clear();
    return reportTrouble(fits ? "" : "pruned");
  }
  for (const [key, text] of [...unsaved]) {
    if (text !== null && commit(new Map([[key, text]]))) unsaved.delete(key);
  }
  reportTrouble("failing");
}

/** Gives up ever more of what is dispensable, but nothing at all if that would not be enough. */
function commitWithLess() {
  const trial = new Map(unsaved);
  let [count, due] = [0, 1];
  for (const [key, value] of listDispensable()) {
    trial.set(key, textOf(value));
    if (++count < due) continue;
    if (commit(trial)) return true;
    due = Math.ceil(1.25 * count);
  }
  return count > 0 && commit(trial);
}

/**
 * Writes all or nothing. What shrinks goes first, to make room for what grows.
 * @param {Map<string, string | null>} texts
 */
function commit(texts) {
  /** @type {(key: string, text: string | null) => void} */
  const put = (key, text) =>
    text === null ? localStorage.removeItem(key) : localStorage.setItem(key, text);
  const done = [];
  try {
    const writes = [...texts].map(([key, text]) => {
      const old = localStorage.getItem(PREFIX + key);
      return { key: PREFIX + key, text, old, growth: (text?.length ?? 0) - (old?.length ?? 0) };
    });
    for (const write of writes.sort((one, other) => one.growth - other.growth)) {
      put(write.key, write.text);
      done.unshift(write);
    }
    return true;
  } catch {
    for (const { key, old } of done) attempt(() => put(key, old));
    return false;
  }
}

/** @param {unknown} value */
function textOf(value) {
  return value === null ? null : JSON.stringify(value);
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

/** @type {Map<string, unknown>} */
const inThisPage = new Map();

/** What outlives a reload, but not its tab. */
export const thisTab = {
  /** @type {(key: string) => any} */
  recall: (key) =>
    inThisPage.has(key)
      ? inThisPage.get(key)
      : attempt(() => JSON.parse(sessionStorage.getItem(PREFIX + key) ?? "null")),
  /** @type {(key: string, value: unknown) => void} */
  remember(key, value) {
    inThisPage.set(key, value);
    attempt(() => sessionStorage.setItem(PREFIX + key, JSON.stringify(value)));
  },
};

/**
 * What this tab last remembered or, in a new tab, what any did.
 * @param {string} key
 */
export function recallHere(key) {
  return thisTab.recall(key) ?? recall(key);
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function rememberHere(key, value) {
  thisTab.remember(key, value);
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
