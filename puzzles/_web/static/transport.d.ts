// How api.js reaches Python. puzzles/_play/wire.py writes the lines.

type Line = {
  progress?: Progress;
  result?: any;
  error?: string;
  refused?: number;
  needs?: string;
};
type Watch = { signal?: AbortSignal; onProgress?: (progress: Progress) => void };
type Transport = {
  games(): Promise<Line>;
  exchange(game: string, body: string, watch: Watch): Promise<Line>;
};

/** What the static site's build writes into the page. `later` has each package's bundle. */
type Build = {
  name: string;
  games: Game[];
  python: string;
  puzzles: string;
  later: Record<string, string>;
};
