// Which of the player's challenges a link opens. Nothing here is stored.

import { sourceOf } from "./records.js";

/** @typedef {import("./records.js").Id} Id */

/**
 * @typedef {object} Destination
 * @property {Id} id
 * @property {Reply} reply
 * @property {KeptPosition} [from] The kept position that the reply goes on from.
 * @property {boolean} [isAdded] Whether it is a new one among the player's own.
 */

/**
 * The game that is kept of the link's challenge, if Python finds that this loses nothing. Or else
 * the built-in challenge, if that has no game yet, or else a new one of the player's own.
 * @param {string} link
 * @param {import("./records.js").Records} records
 * @param {import("./channel.js").Channel} channel
 * @returns {Promise<Destination>}
 */
export async function destinationOf(link, records, channel) {
  /** @type {Reply} */
  const fresh = await channel.ask({ type: "link", link });
  const { name, challenge, answer } = fresh.position;
  /** @type {Id} */
  const builtin = `builtin/${name}`;
  const stored = records.stored();
  const namesake = stored.filter(({ id }) => id === builtin);
  const alike = stored.filter(
    ({ id, record }) => sourceOf(id) !== "builtin" && record.position.challenge === challenge,
  );
  for (const { id, record } of [...namesake, ...alike]) {
    /** @type {Reply} */
    const reply = await channel.ask({ type: "link", link, kept: record.position });
    if (reply.effect !== "new") return { id, reply, from: record.position };
  }
  const isListed = records.listing.builtin.includes(name);
  if (isListed && !answer && !records.read(builtin)) {
    /** @type {Reply} */
    const asBuiltin = await channel.ask(records.question(builtin, fresh.position));
    if (asBuiltin.effect !== "new") return { id: builtin, reply: fresh };
  }
  const ownName = answer || isListed ? `${name.replace(/-shared$/, "")}-shared` : name;
  return { id: records.unused(ownName), reply: fresh, isAdded: true };
}
