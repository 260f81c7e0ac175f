// Moves as the solver writes them: a list of single steps, whatever counts as one move.

/** Where the blank goes, as in `l`, or a direction and a line from 1, as in `L2`. */
export type Step = string;

export const readSteps = (text: string): Step[] => text.match(/[lrud]|[LRUD]\d+/g) ?? [];
export const writeSteps = (steps: readonly Step[]): string => steps.join(steps[0]?.length === 1 ? "" : " ");

/** A slide's direction, or a shift's line. */
const trackOf = (step: Step): string => step.replace("R", "L").replace("D", "U");

/** The steps of each move. If `isMulti`, steps in a row in one direction, or on one shift line, are one move. */
export function groupSteps(steps: readonly Step[], isMulti: boolean): Step[][] {
  const moves: Step[][] = [];
  steps.forEach((step, at) => {
    if (isMulti && at > 0 && trackOf(step) === trackOf(steps[at - 1]!)) moves.at(-1)!.push(step);
    else moves.push([step]);
  });
  return moves;
}
