/** One tile. The blank is 0, `null`, or a symbol such as `"x"`. */
export type Cell = number | bigint | string | null;

/** Text in any form that the command reads, the cells in reading order, or rows of cells. */
export type Board = string | number | bigint | ArrayLike<Cell> | ArrayLike<ArrayLike<Cell>>;

/** Someone's answer: text, a list of moves or boards, or an object with a list of moves. `null` is unreadable. */
export type Reply = string | number | object | null | undefined;

/** What can be asked about a board. `distance`, `moves`, `next` and `count` are exact or `null`, always. */
export interface Answer {
  /** `unsupported` is solvable, but beyond `maxDistance`. */
  status: "solvable" | "unsolvable" | "unsupported" | "timeout";
  /** The fewest moves. */
  distance: number | null;
  /** The first shortest solution in move order. */
  moves: string | null;
  /** Every move that starts a shortest solution. */
  next: string | null;
  /** The number of shortest solutions. */
  count: number | null;
  /** The shortest solution found, also for a board that is too far to solve exactly. */
  route: string | null;
  /** The route's length. */
  upper: number | null;
  /** A proven lower bound. */
  lower: number | null;
  /** Each board along the route, from the first. */
  steps: string[] | null;
  /** Moves that take the goal to the board: the route backwards. A loose goal has none. */
  scramble: string | null;
  /** The tiles' distances from home, added up. */
  manhattan: number | null;
  /** The number of tiles that are not at home. */
  misplaced: number | null;
  /** The board alone, as an SVG picture. */
  svg: string;
  /** The board as understood: cells joined by spaces, and rows by `/`. */
  board: string;
}

/** What can be asked about a board and a reply to it. */
export interface Review extends Answer {
  verdict: "optimal" | "longer" | "solves" | "incomplete" | "illegal" | "wrong" | "unreadable";
  /** For a reply that solves the board, its moves over the fewest. */
  excess: number | null;
  /** The first illegal move, from 1. */
  illegalStep: number | null;
  /** The first move that is illegal, or does not lead closer to the goal, from 1. */
  mistakeStep: number | null;
  /** The distance left after the last legal move. */
  remaining: number | null;
  /** The legal moves, plus `remaining`, less `distance`: 0 if every move led closer. */
  wasted: number | null;
  /** The reply as understood, up to its last legal move. */
  played: string | null;
  /** The board after those moves. */
  end: string | null;
  /** The stretches of a legal reply for which fewer moves were found, in order. */
  detours: Detour[] | null;
  /** The reply with those stretches replaced. */
  shortened: string | null;
}

/** A reply's moves from `first` to `last`, counted from 1, and fewer that lead between the same two boards. */
export interface Detour {
  first: number;
  last: number;
  moves: string;
}

/** How far long work has got. */
export type Progress =
  /** A table is being made. `share` goes from 0 to 1. */
  | { kind: "building"; table: string; share: number }
  /** The search has proved that no solution is shorter than `lower`. */
  | { kind: "searching"; lower: number };

/** The caller's hold on a call. */
export interface Control {
  /** Stops the call, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
  /** Hears what the command says on standard error. Without it, only guesses about a board go to `console.warn`. */
  onNote?: ((note: string) => void) | undefined;
}

/** The options that every call takes. They are the command's. */
export interface Options extends Control {
  /** `"last"` (the default), `"first"`, `"snail"`, `"home"`, `"rows"`, `"fringe"`, or a board, with `?` for any tile. */
  goal?: Board | undefined;
  /** `"WxH"`. Needed only for a board that shows no rows and is not square. */
  size?: string | undefined;
  /** The blank's symbol, if it is not recognised. */
  blank?: string | number | undefined;
  /** Allows this many blanks. A move is then a tile and the way that it goes, as in `7l 4u`. */
  blanks?: number | undefined;
  /** A symbol for a wall, beside `=`. */
  wall?: string | number | undefined;
  puzzle?: "slide" | "shift" | undefined;
  /** Under `"multi"`, any slide in one direction, or any rotation of one line, is one move. */
  metric?: "single" | "multi" | undefined;
  /** The seconds that the search for one board may take, not counting the making of a table. */
  timeLimit?: number | undefined;
  /** By default there is no bound up to 16 cells; over that, a few seconds' work, and little past 60 moves. */
  maxDistance?: number | "none" | undefined;
}

export interface SolveOptions<Field = keyof Answer> extends Options {
  /** The result's fields. The others cost nothing. */
  fields?: readonly Field[] | undefined;
  /** Which of several shortest solutions comes first: `"rldu"` by default. `"any"` is quicker on a long search. */
  order?: string | undefined;
  /** What a move names: by default, where the blank goes. */
  notation?: "blank" | "tile" | "numbers" | "lines" | "loopover" | undefined;
  spell?: "lower" | "upper" | "words" | "runs" | undefined;
  /** The board is written as the moves that shuffle the goal. It needs `size`, or a goal that shows one. */
  scramble?: boolean | undefined;
  /** How much work goes into `route`, `lower` and `detours`. */
  effort?: "quick" | "normal" | "thorough" | undefined;
}

export type GameOptions = Omit<SolveOptions, "fields" | "timeLimit" | "maxDistance" | "effort">;

export interface CheckOptions<Field = keyof Review> extends SolveOptions<Field> {
  /** Takes the final answer out of a reply's prose. */
  extract?: boolean | undefined;
}

export interface SampleOptions extends Options {
  /** Exactly this many moves from the goal, or in a range such as `"18..22"` or `[18, 22]`, with both ends. */
  distance?: number | string | readonly [number, number] | undefined;
  unsolvable?: boolean | undefined;
  /** Draws the count at each distance of the range, nearest first. */
  each?: boolean | undefined;
  /** Lets a board come again, so that any number can be drawn. */
  repeats?: boolean | undefined;
  /** Gives all the boards that there are, where those are fewer than the count. */
  atMost?: boolean | undefined;
  /** The same seed gives the same boards, in every release and language. */
  seed?: number | bigint | undefined;
}
