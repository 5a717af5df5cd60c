// What the server sends. puzzles/_protocol/view.py and game.py say what each field means,
// and tests/play/test_types.py holds the two sides together.

type Cell = [x: number, y: number];
type Point = [x: number, y: number];
type Tone = "plain" | "good" | "bad" | "error";

type Game = { name: string; title: string; goal: string; titles: Record<string, string> };
type Listing = { builtin: string[]; own: string[]; opening: string };
type Rule = { title: string; text: string; picture: Picture };

/** The page compares these texts, and never looks inside them. */
type KeptPosition = { name: string; challenge: string; answer: string };
type Gesture = { action: string; item?: string; cell?: Cell | null; value?: string; cells?: Cell[] };

type Face = { cell: Cell; corners: Point[] };
type Pattern = { faces: Face[]; period: number; step: Point };
type Picture = { svg: string; width: number; height: number; pattern: Pattern };
type Notice = { text: string; tone: Tone; remedy?: Button | null };
type Preview = { action: string; cells: Cell[]; legal: boolean };
type Item = {
  id: string;
  label: string;
  cells: Cell[];
  grip: "carry" | "swipe" | "pick" | "tap" | "fixed";
  picture: Picture | null;
  key: string;
  colour: string;
  previews: Preview[];
  badge: string;
  name: string;
};
type Tray = { id: string; title: string; items: Item[] };
type Target = {
  label: string;
  action: string;
  value: string;
  start: Cell;
  end: Cell;
  open: boolean;
};
type Stop = { cell: Cell; name: string };
type Key = { key: string; label: string; action: string; for_fingers: boolean };

type Labelled = { label: string; action: string };
type Button = Labelled & { type: "button"; enabled: boolean; value: string };
type Choice = Labelled & { type: "choice"; value: string; options: Record<string, string> };
type Field = Labelled & {
  type: "field";
  value: string;
  input: "text" | "number" | "date" | "lines";
  example: string;
};
type Switch = Labelled & { type: "switch"; on: boolean };
type Widget = Button | Choice | Field | Switch;
type Result = { cost: number; text: string };
type Next = { label: string; way: "gesture" | "generate" | "builtin" | "list"; name: string };

type View = {
  board: Picture;
  help: string;
  score: string;
  won: boolean;
  items: Item[];
  trays: Tray[];
  targets: Target[];
  keys: Key[];
  controls: Widget[][];
  paints: boolean;
  touch_help: string;
  editing: boolean;
  is_calendar: boolean;
  result: Result | null;
  stops: Stop[];
  next: Next;
};
type Reply = {
  position: KeptPosition;
  view: View;
  notice: Notice | null;
  then: Gesture | null;
  select: string;
  effect: "step" | "look" | "refusal" | "edit" | "new";
  replaced: string;
};
type Prospect = { day: string | null; arrived: Reply; as_left: Reply | null };
type Survey = { text: string; tone: Tone; board: Picture | null };
type SavedFile = { label: string; name: string; text: string };
type Book = { pdf: string; warnings: string[] };
type Progress = { seconds: number; nodes: number; fraction: number | null };

type Question = { type: string } & Record<string, unknown>;
