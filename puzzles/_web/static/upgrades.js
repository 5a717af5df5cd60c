// Takes over what earlier releases kept. An old key goes only once the new one is safe.

import { begun, isPosition } from "./history.js";
import { keysAfter, recall } from "./storage.js";

/**
 * Version 2 had a position and one best result for each challenge. Version 1 had one position for
 * each puzzle, which goes to its challenge, or else to the player's own.
 * @param {import("./records.js").Records} records
 * @param {(question: Question) => Promise<any>} ask
 * @returns {Promise<boolean>} Whether there was anything.
 */
export async function upgrade(records, ask) {
  const { game } = records;
  let found = false;
  for (const id of /** @type {import("./records.js").Id[]} */ (keysAfter(`v2.${game}.`))) {
    const key = `v2.${game}.${id}`;
    const { position, best } = recall(key) ?? {};
    if (!isPosition(position)) continue;
    records.merge({ game, id, record: { ...begun(position), marks: best ? [best] : [] } }, key);
    found = true;
  }
  const key = `position.${game}`;
  const position = recall(key);
  if (!isPosition(position)) return found;
  records.listing = await ask({ type: "names" });
  const named = records.named(position.name);
  const free = named && !records.read(named);
  const belongs = free && (await ask(records.question(named, position))).effect !== "new";
  const id = belongs ? named : records.unused(position.name);
  records.last = records.merge({ game, id, record: begun(position) }, key).id;
  return true;
}
