// A game's goal is a name in lower case, or a board, perhaps with `?` for any tile.

/** What each name asks of the player. */
const NAMED = new Map([
  ["last", "Put the tiles in order."],
  ["first", "Put the tiles in order, starting from the blank or 0."],
  ["snail", "Put the tiles in a clockwise spiral."],
  ["rows", "Get each tile into its own row, and the blank last."],
  ["fringe", "Get each tile into its own fringe, the L of a row and a column."],
]);

export const isNamed = (goal: string): boolean => NAMED.has(goal);

/** The name of the goal that some typed words mean, if any. The menu's own words, such as "Blank first", will do. */
export function nameOf(text: string): string | undefined {
  const name = text.toLowerCase().replace(/^blank[\s-]+(?=first$|last$)/, "");
  return isNamed(name) ? name : undefined;
}

export const taskOf = (goal: string): string => NAMED.get(goal) ?? "Make the board match the small picture.";
