// Plays one puzzle at random with the page's own modules, and reloads now and then. After every
// action, all work that was ever on the screen must still be in storage, but for undone moves.
// Usage: ADDRESS PUZZLE SEED, where PUZZLE/NAME keeps to the built-in challenges that begin so.

import assert from "node:assert/strict";

const [address, path, seed] = process.argv.slice(2);
const [name, family] = path.split("/");
const ACTIONS = family ? 120 : 250;

const storage = () =>
  Object.create({
    getItem(key) {
      return Object.hasOwn(this, key) ? this[key] : null;
    },
    setItem(key, text) {
      this[key] = text;
    },
    removeItem(key) {
      delete this[key];
    },
  });
const realFetch = fetch;
Object.assign(globalThis, {
  localStorage: storage(),
  sessionStorage: storage(),
  document: { addEventListener() {}, getElementById: () => null },
  addEventListener() {},
  fetch: (path, options) => realFetch(new URL(path, address), options),
  reportError(error) {
    console.error(error);
    process.exit(1);
  },
});
globalThis.navigator ??= {};
const page = (module) => import(`../../puzzles/_web/static/${module}.js`);
const { Session } = await page("session");
const { travelled } = await page("history");

let state = Number(seed);
const below = (limit) => Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * limit);
const oneOf = (list) => list[below(list.length)];

let session, view, standing, notice;
const display = {
  showReply: (reply, known) => ([view, notice, standing] = [reply.view, reply.notice, known]),
  showFailure: (text) => assert.doesNotMatch(text, /internal|server/),
  showBusy() {},
  showProgress() {},
};

async function reload() {
  session?.leave();
  session = new Session({ name, titles: {} }, display);
  Object.defineProperty(session.channel, "isLast", { value: true });
  session.channel.survey = () => {};
  await session.enter();
}

/** The answers that a position holds, in view or put aside. */
function movesIn({ answer, tour, settings }) {
  const aside = Object.keys(settings).filter((key) => key.startsWith("moves "));
  const moves = [
    tour || answer,
    ...aside.map((key) => JSON.parse(settings[key])).map(([a, t]) => t || a),
  ];
  return moves.filter(Boolean);
}

function workIn(position) {
  return [...movesIn(position), position.challenge, position.settings.draft ?? ""];
}

/** A new step may cut these off. */
function undoneMoves() {
  const moves = [];
  for (const { record } of session.records.stored()) {
    for (let at = travelled(record, 1); at; at = travelled(at, 1)) {
      moves.push(...movesIn(at.position));
    }
  }
  return moves;
}

function stored() {
  const work = new Set();
  for (const { record } of [...session.records.stored(), ...session.records.deleted()]) {
    for (const way of [-1, 1]) {
      for (let at = record; at; at = travelled(at, way)) {
        for (const text of workIn(at.position)) work.add(text);
      }
    }
  }
  return work;
}

const DONE = { action: "mode", value: "play" };

function gesture() {
  const anywhere = [below(view.board.width), below(view.board.height)].map(Math.floor);
  const cell = oneOf(view.stops)?.cell ?? anywhere;
  const item = oneOf([...view.items, ...view.trays.flatMap((tray) => tray.items)])?.id;
  const [widget, target] = [oneOf(view.controls.flat()), oneOf(view.targets)];
  const values = {
    button: [widget?.value],
    choice: Object.keys(widget?.options ?? {}),
    switch: ["on", "off"],
    field: ["", "3", "6", "2028-02-29", "a b", "1-99", "UX-IX"],
  };
  const isDone = !widget || (view.editing && !below(6));
  const pressed = isDone ? DONE : { action: widget.action, value: oneOf(values[widget.type]) };
  const touch = target ?? { action: view.paints ? "tap" : "drop" };
  return oneOf([
    { action: touch.action, value: touch.value, item, cell },
    { action: oneOf(view.keys)?.action ?? "tap", item, cell },
    { action: oneOf(["hint", "hint", "reset", "solve"]) },
    pressed,
    pressed,
  ]);
}

/** Something that must leave the moves as they are. */
async function looking(...steps) {
  const [{ id, position }, { editing }] = [session, view];
  for (const step of steps) await step();
  assert.deepEqual([session.id, view.editing], [id, editing]);
  for (const part of ["challenge", "answer", "assisted"]) {
    assert.equal(session.position[part], position[part]);
  }
}

/** Picks a piece of a solid, and taps some or all of its cells. */
async function build() {
  await session.send({ action: "tap", item: oneOf(view.trays[0]?.items ?? [])?.id });
  for (let taps = 2 + below(6); taps; taps--) {
    const stop = oneOf(view.stops.filter((each) => each.name.endsWith("possible")));
    if (stop) await session.send({ action: "tap", cell: stop.cell });
  }
}

const first = () => session.records.all().filter((id) => !family || id.includes(family));
const send = (action, value) => () => session.send({ action, value });
const lookRound = () =>
  view.stops.length && !view.editing && looking(send("turn"), send("next-step"), reload);
const own = () => oneOf(session.records.all().filter((id) => id.startsWith("mine/")));
const offers = (action) => view.controls.flat().some((widget) => widget.action === action);
const valueOf = (action) => view.controls.flat().find((widget) => widget.action === action).value;
const links = [`${name}/new`];
async function share() {
  const { position } = session;
  if (position.challenge) links.push(...(await session.channel.ask({ type: "share", position })));
}
async function followLink() {
  await session.enter(oneOf(links));
  assert.notEqual(notice?.tone, "error", notice?.text);
}
const actions = [
  share,
  followLink,
  ...Array(12).fill(() => session.send(gesture())),
  () => session.travel(-1),
  () => session.travel(-1),
  () => session.travel(1),
  () => standing.news?.act?.(),
  () =>
    standing.canUndo &&
    looking(
      () => session.travel(-1),
      reload,
      () => session.travel(1),
    ),
  () => looking(reload),
  () => view.editing || looking(send("mode", "edit"), reload, send("mode", "play")),
  () => offers("date") && looking(send("next"), reload, send("date", valueOf("date"))),
  ...(family ? [build, build, build, lookRound] : []),
  () => session.open(oneOf(first().slice(0, 3))),
  () => own() && session.remove(own()),
  () => own() && session.rename(own(), `card ${below(3)}`),
  () => session.records.deleted().length && session.putBack(oneOf(session.records.deleted()).key),
];

await reload();
if (family) await session.open(`builtin/${family}`);
const seen = new Set();
for (let count = 0; count < ACTIONS; count++) {
  const action = oneOf(actions);
  const undone = undoneMoves();
  await action();
  for (const text of workIn(session.position)) seen.add(text);
  const kept = stored();
  for (const text of undone) if (!kept.has(text)) seen.delete(text);
  assert.deepEqual(
    [...seen].filter((text) => !kept.has(text)),
    [],
    `lost by ${action}`,
  );
}
session.leave();
console.log(seen.size);
