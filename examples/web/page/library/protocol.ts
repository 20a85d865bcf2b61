// The requests that the Rust half answers, as `src/lib.rs` lists them.

export type Language = "english" | "japanese";
/** `black` is the first player, whom chess calls White. */
export type Color = "black" | "white";
/** A square as USI has it in every variant, `7g`, or a piece in hand, `*p`. */
export type Spot = string;
export type Piece = { color: Color; kind: string };
export type Place = { spot: Spot; piece: Piece | null; count: number };
/** Here and in every other type, `sfen` and `start` are FEN in the chess family. */
export type Board = { sfen: string; turn: Color; rows: Place[][]; hands: [Place[], Place[]] };

export type Call = { kind: "resign" | "time"; loser: Color } | { kind: "draw" | "declare" };
export type Line = { variant: string; start: string; moves: string[]; call?: Call | null };
export type Route = {
  usi: string;
  from: Spot;
  via: Spot | null;
  to: Spot;
  /** In castling, where the rook stands. */
  rook: Spot | null;
  promotes: boolean;
  face: string;
};
export type SpeltMove = Route & {
  number: number;
  label: string;
  color: Color;
  western: string;
  japanese: string;
  spoken: string;
};
export type View = {
  board: Board;
  moves: SpeltMove[];
  legal: Route[];
  checked: Spot[];
  /** The squares whose piece moves as another kind does, each with that kind. */
  borrowed: [Spot, string][];
  outcome: { winner: Color | null; text: string } | null;
  declaration: { unmet: string | null } | null;
};

export type Stride = {
  right: number;
  forward: number;
  gait: "step" | "jump" | "slide" | "hop" | "lion";
  limit: number | null;
  purpose: "any" | "move" | "capture";
  isBlockable: boolean;
};
export type Face = {
  kind: string;
  name: string;
  english: string;
  kanji: string;
  symbols: [string, string];
  letters: string;
  isRed: boolean;
  isRoyal: boolean;
  turnsTo: string[];
  strides: Stride[];
  notes: string[];
};
export type Variant = {
  name: string;
  look: "shogi" | "chess" | "xiangqi";
  files: number;
  ranks: number;
  /** The names of the files and the ranks, where they are not those of shogi. */
  axes: [files: string[], ranks: string[]] | null;
  /** Two opposite corners of each. */
  palaces: [Spot, Spot][];
  zone: number;
  hasDrops: boolean;
  sides: [string, string];
  faces: Face[];
  formats: string[];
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
  | { kind: "castling"; rook: Spot }
  | { kind: "clear" | "spares" };
export type Right = {
  rook: Spot;
  color: Color;
  name: string;
  isPossible: boolean;
  isKept: boolean;
};

export type Document = { format: string; text: string };
export type Study = { document: Document; node: number };
export type StudyChange =
  | { kind: "play"; usi: string }
  | { kind: "comment"; text: string }
  | { kind: "header"; key: string; value: string }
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
export type Fault = {
  error: string;
  excerpt?: [before: string, fault: string, after: string] | null;
  post?: string | null;
};
export type Contents = {
  entries: (Opened | Fault)[];
  hasMore: boolean;
};

export type Continuation = { score: string; merit: number; moves: SpeltMove[] };
export type SearchReport = {
  best: string | null;
  declares: boolean;
  lines: Continuation[];
  depth: number;
  nodes: number;
};
export type Assessment = {
  leads: [before: number, after: number];
  mistake: { mark: string; name: string; better: SpeltMove } | null;
};
export type Judgement =
  | { kind: "mate" | "notCheck" | "unproved" }
  | { kind: "holds"; reply: string }
  | { kind: "escapes"; reply: string | null };
export type AuditReport = {
  verdict: "sound" | "unsound" | "undecided" | "noMate" | "unsolved";
  solution: SpeltMove[];
  findings: { term: string; isFlaw: boolean; subject: string | null; moves: SpeltMove[] }[];
  document: Document;
};

/** Each request's argument and answer. */
type Requests = {
  language: [Language, null];
  catalogue: [
    null,
    {
      variants: Start[];
      handicaps: (Start & { title: string })[];
      levels: string[];
    },
  ];
  variant: [string, Variant];
  rulebook: [string, { title: string; text: string }[]];
  view: [Line, View];
  openings: [Line, [string[], string[]]];
  why: [{ line: Line; from: Spot; via: Spot | null; to: Spot }, string | null];
  clock: [
    { control: TimeControlMillis; turn: Color; times: Times; thinking: number },
    { left: [TimeControlMillis, TimeControlMillis]; flagged: Color | null },
  ];
  setup: [
    { variant: string; sfen: string; change?: SetupChange },
    {
      board: Board;
      fault: string | null;
      playable: boolean;
      kingless: string | null;
      rights: Right[];
    },
  ];
  paste: [{ variant: string; text: string }, { sfen: string } | { error: string; fits: string[] }];
  record: [
    {
      line: Line;
      players: (string | null)[];
      date: string | null;
      control: TimeControlMillis | null;
      times: Times;
    },
    Document,
  ];
  outline: [Document, Outline];
  summary: [Document, { variant: string; title: string }];
  amend: [{ study: Study; change: StudyChange }, Study];
  open: [number[], Contents];
  picture: [{ post: string; turn: number }, { svg: string; turns: number }];
  write: [
    { document: Document; format: string },
    { name: string; text: string; bytes: number[]; losses: string[] },
  ];
  think: [
    {
      line: Line;
      opponent?: { level: number; seed: number };
      lines?: number;
      nodes?: number;
      millis?: number;
      clock?: TimeControlMillis;
      only?: string[];
      except?: string[];
    },
    SearchReport,
  ];
  assess: [{ line: Line; usi: string }, Assessment];
  acceptsDraw: [{ line: Line; computer: Color }, boolean];
  daily: [number, { level: number; side: Color; puzzle: string; plies: number }];
  judge: [{ line: Line; usi: string }, Judgement];
  audit: [Line, AuditReport];
  solve: [Line, string[]];
};

export type Name = keyof Requests;
export type Argument<N extends Name> = Requests[N][0];
export type Answer<N extends Name> = Requests[N][1];
export type Listener<N extends Name> = {
  signal?: AbortSignal;
  onProgress?: (soFar: Answer<N>) => void;
};
export type Reply<T> = { ok: T } | { progress: T } | { error: string };
