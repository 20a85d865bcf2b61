// The requests that the Rust half answers, as `src/lib.rs` lists them.

export type Color = "black" | "white";
/** A square, `7g`, or a piece in hand, `*p`. */
export type Spot = string;
export type Piece = { color: Color; kind: string };
export type Place = { spot: Spot; piece: Piece | null; count: number };
export type Board = { sfen: string; turn: Color; rows: Place[][]; hands: [Place[], Place[]] };

export type Call = { kind: "resign" | "time"; loser: Color } | { kind: "draw" | "declare" };
export type Line = { variant: string; start: string; moves: string[]; call?: Call | null };
export type Route = {
  usi: string;
  from: Spot;
  via: Spot | null;
  to: Spot;
  promotes: boolean;
  face: string;
};
export type SpeltMove = Route & {
  number: number;
  color: Color;
  western: string;
  japanese: string | null;
  spoken: string;
};
export type View = {
  board: Board;
  moves: SpeltMove[];
  legal: Route[];
  checked: Spot[];
  outcome: { winner: Color | null; text: string } | null;
  declaration: { unmet: string | null } | null;
};

export type Stride = {
  right: number;
  forward: number;
  gait: "step" | "jump" | "slide" | "lion";
  limit: number | null;
};
export type Face = {
  kind: string;
  name: string;
  kanji: string;
  symbol: string;
  letters: string;
  isRed: boolean;
  isRoyal: boolean;
  turnsTo: string | null;
  strides: Stride[];
};
export type Variant = {
  name: string;
  files: number;
  ranks: number;
  zone: number;
  hasDrops: boolean;
  hasJapanese: boolean;
  faces: Face[];
};
type Start = { name: string; sfen: string };

/** In milliseconds. */
export type TimeControlMillis = { main: number; byoyomi: number; increment: number };
type Times = (number | null)[];

export type SetupChange =
  | { kind: "put"; on: Spot; piece: Piece }
  | { kind: "add"; to: Spot }
  | { kind: "remove"; from: Spot }
  | { kind: "shift"; from: Spot; to: Spot }
  | { kind: "cycle"; on: Spot }
  | { kind: "turn"; color: Color }
  | { kind: "clear" | "spares" };

export type Document = { format: string; text: string };
export type Study = { document: Document; node: number };
export type StudyChange =
  | { kind: "play"; usi: string }
  | { kind: "comment"; text: string }
  | { kind: "promote" | "delete" };
export type Step = {
  parent: number | null;
  children: number[];
  played: SpeltMove | null;
  foul: string | null;
  ending: string | null;
  comment: string;
  bookmarks: string[];
  seconds: number | null;
};
export type Outline = {
  variant: string;
  start: string;
  players: [string | null, string | null];
  headers: [string, string][];
  nodes: [Step, ...Step[]];
};
export type Opened = { title: string; document: Document; losses: string[] };
export type Fault = { error: string; excerpt?: string | null; post?: string | null };
export type Contents = {
  entries: (Opened | Fault)[];
  hasMore: boolean;
};

export type Continuation = { score: string; lead: number; moves: SpeltMove[] };
export type SearchReport = {
  best: string | null;
  declares: boolean;
  lines: Continuation[];
  depth: number;
  nodes: number;
};
export type Judgement =
  | { kind: "mate" }
  | { kind: "notCheck" }
  | { kind: "holds" | "escapes" | "unproved"; reply: string };

/** Each request's argument and answer. */
type Requests = {
  catalogue: [null, { variants: Start[]; handicaps: Start[]; levels: string[]; formats: string[] }];
  variant: [string, Variant];
  view: [Line, View];
  why: [{ line: Line; from: Spot; via: Spot | null; to: Spot }, string | null];
  clock: [
    { control: TimeControlMillis; turn: Color; times: Times; thinking: number },
    { left: [TimeControlMillis, TimeControlMillis]; flagged: Color | null },
  ];
  setup: [
    { variant: string; sfen: string; change?: SetupChange },
    { board: Board; fault: string | null; playable: boolean },
  ];
  record: [
    { line: Line; players: (string | null)[]; control: TimeControlMillis | null; times: Times },
    Document,
  ];
  outline: [Document, Outline];
  amend: [{ study: Study; change: StudyChange }, Study];
  open: [number[], Contents];
  picture: [{ post: string; turn: number }, { svg: string; turns: number }];
  write: [
    { document: Document; format: string },
    { extension: string; text: string; bytes: number[]; losses: string[] },
  ];
  think: [
    {
      line: Line;
      opponent?: { level: number; seed: number };
      lines?: number;
      nodes?: number;
      millis?: number;
      clock?: TimeControlMillis;
    },
    SearchReport,
  ];
  acceptsDraw: [{ line: Line; computer: Color }, boolean];
  daily: [number, { level: number; side: Color; puzzle: string; plies: number }];
  judge: [Line, Judgement];
  solve: [Line, string[]];
};

export type Name = keyof Requests;
export type Argument<N extends Name> = Requests[N][0];
export type Answer<N extends Name> = Requests[N][1];
export type Reply<T> = { ok: T } | { progress: T } | { error: string };
