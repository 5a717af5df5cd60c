// Everything in one file, and back again. puzzles/_play/backups.py declares the format.

import { Failure } from "./api.js";
import { base64, download, textOf } from "./bytes.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("./records.js").Entry} Entry */

const FORMAT = "puzzles backup";
const MAX_BYTES = 16 * 2 ** 20 + 1; // One byte past the limit is enough to be refused.

/** @param {Entry[]} entries */
export function backupOf(entries) {
  return JSON.stringify({ format: FORMAT, version: 1, entries });
}

/** @param {File} file */
export async function isBackup(file) {
  // A program that sorts the keys puts this one after the entries.
  return new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(await textOf(file.slice(0, MAX_BYTES)));
}

/**
 * @param {Session[]} sessions
 * @returns {Promise<Notice>}
 */
export async function backUp(sessions) {
  for (const session of sessions) await session.upgrade();
  const entries = sessions.flatMap(({ records }) => [
    ...records.stored(),
    ...records
      .deleted()
      .reverse()
      .map((entry) => ({ ...entry, key: undefined })),
  ]);
  const name = `puzzles-backup-${new Date().toLocaleDateString("sv")}.json`; // As 2027-01-31.
  download(name, new Blob([backupOf(entries)]));
  return { text: `Your browser is saving ${name}`, tone: "good" };
}

/**
 * A file of one challenge is opened as well.
 * @param {File} file
 * @param {Session} current
 * @param {Session[]} sessions
 * @param {(notice: Notice) => void} tell
 */
export async function restore(file, current, sessions, tell) {
  const { channel } = current;
  const ask = (/** @type {Question} */ question) => channel.ask(question);
  const merged = await channel.enqueue(() => merge(file, sessions, ask));
  if (!merged) return;
  const [only] = merged.length === 1 ? merged.filter(({ deleted }) => !deleted) : [];
  await (only?.game === current.game.name ? current.open(only.id) : current.follow());
  tell(summary(merged));
}

/**
 * Nothing changes unless the whole file has passed.
 * @param {File} file
 * @param {Session[]} sessions
 * @param {(question: Question) => Promise<unknown>} ask
 */
export async function merge(file, sessions, ask) {
  const whole = file.slice(0, MAX_BYTES);
  const packed = whole.stream().pipeThrough(new CompressionStream("deflate"));
  const data = await base64(new Response(packed)).catch(() => null);
  if (data === null) throw new Failure(`${file.name} cannot be read.`);
  await ask({ type: "restore", name: file.name, data });
  /** @type {{entries: Entry[]}} */
  const { entries } = JSON.parse(await textOf(whole));
  for (const session of sessions) await session.upgrade();
  return sessions.flatMap(({ records }) =>
    entries
      .filter(({ game }) => game === records.game)
      .map((entry) => ({ ...entry, ...records.merge(entry), was: entry.id })),
  );
}

/**
 * @param {Awaited<ReturnType<typeof merge>>} merged
 * @returns {Notice}
 */
export function summary(merged) {
  const added = merged.filter(({ deleted, isNew }) => isNew && !deleted);
  const beside = added.filter(({ id, was }) => id !== was).length;
  const count = `${added.length} ${added.length === 1 ? "challenge" : "challenges"}`;
  const sentences = [
    added.length ? `Restored ${count}.` : "Every challenge in that file is here already.",
    beside ? `Where yours differed, both are kept: see “-restored” under “Your own”.` : "",
  ];
  return { text: sentences.join(" ").trim(), tone: "good" };
}
