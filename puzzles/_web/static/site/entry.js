// The site's page, which the build joins into one file. It runs as soon as it has arrived, so the
// kept board is read while the browser is still reading the HTML. Python starts after that: it
// would take a phone's processor from the board.

import "./prospects.js";

export { ask } from "../api.js"; // For the console and the benchmark.

if (document.readyState === "loading") {
  await new Promise((resolve) => document.addEventListener("readystatechange", resolve));
}
await import("../main.js");
