// The transport of `puzzles play`. An answer is lines of JSON: progress, then a result or an error.

const UNREACHABLE = { error: "The server does not answer. Is 'puzzles play' still running?" };

/** @type {Transport["games"]} */
export async function games() {
  const response = await fetch("api/games").catch(() => null);
  if (!response?.ok) return { ...UNREACHABLE, refused: response?.status };
  return { result: await response.json() };
}

/** @type {Transport["exchange"]} */
export async function exchange(game, body, { signal, onProgress }) {
  try {
    const response = await fetch(`api/games/${game}`, { method: "POST", body, signal });
    if (!response.ok || !response.body) return { ...UNREACHABLE, refused: response.status };
    let last;
    for await (const line of lines(response.body)) {
      last = JSON.parse(line);
      if (last.progress) onProgress?.(last.progress);
    }
    return { ...UNREACHABLE, ...last };
  } catch (error) {
    if (error instanceof TypeError) return UNREACHABLE;
    throw error;
  }
}

/** @param {NonNullable<Response["body"]>} body */
async function* lines(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const parts = (unfinished + chunk.value).split("\n");
    unfinished = parts.pop() ?? "";
    yield* parts;
  }
}
