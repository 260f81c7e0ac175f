//! A game's board, its moves so far, and what is known of the way to the goal.

use std::{fmt, sync::Arc, time::Duration};

use super::study::{Prospect, Study};
use crate::{
    engine::route::router::simplified,
    error::{Result, bad_request},
    puzzle::{
        board::Board,
        moves::{Move, Run, backwards},
    },
    solver::{handle::Solver, plan::Plan},
};

/// A board in play, with hints that come quickly and always lead to the goal.
///
/// It keeps one route, and takes another only if that is shorter. So playing the hint lowers [`Game::upper`] by at
/// least one, and any other move raises it by at most one. Only [`Game::think`] searches for longer than a few
/// hundredths of a second, apart from making a first-use table, or routing a board of over 7×7.
///
/// ```
/// use tilebase::{Direction, Game, Solver};
/// let mut game = Game::new(&Solver::default(), "413/726/058".parse()?)?;
/// game.play([Direction::Right.into()])?;
/// assert_eq!(game.upper(), Some(7));
/// while let Some(hint) = game.hint() {
///     game.play(hint.steps())?;
/// }
/// assert!(game.is_solved());
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    solver: Solver,
    plan: Arc<Plan>,
    board: Board,
    pub(super) moves: Vec<Move>,
    pub(super) turns: Vec<Turn>,
    /// `None` if there is no solution.
    pub(super) prospect: Option<Prospect>,
}

/// One call of [`Game::play`], with what was known before it.
#[derive(Clone)]
pub(super) struct Turn {
    pub steps: usize,
    pub lower: u32,
    /// Only if the way back through the next board's route is longer, which is seldom.
    pub route: Option<Vec<Move>>,
}

impl Game {
    /// Starts a game under the solver's goal, metric and order, on its tables. The solver's limits and effort do not
    /// apply. A board that has no solution makes a game too, with no hints.
    pub fn new(solver: &Solver, board: Board) -> Result<Game> {
        let mut game = Game::unstudied(solver, board)?;
        game.prospect = game.study().first_glance()?;
        Ok(game)
    }

    pub(super) fn unstudied(solver: &Solver, board: Board) -> Result<Game> {
        let plan = solver.plan(&board)?;
        Ok(Game { solver: solver.unlimited(), plan, board, moves: Vec::new(), turns: Vec::new(), prospect: None })
    }

    fn study(&self) -> Study<'_> {
        Study { query: self.solver.query(&self.plan), board: &self.board }
    }

    /// The board as it stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The moves so far, step by step.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether the board meets the goal.
    pub fn is_solved(&self) -> bool {
        self.plan.target.is_met(&self.board)
    }

    /// No fewer moves solve the board. `None` if it has no solution.
    pub fn lower(&self) -> Option<u32> {
        Some(self.prospect.as_ref()?.lower)
    }

    /// The moves in [`Game::route`]. It equals [`Game::lower`] when the distance is known.
    pub fn upper(&self) -> Option<u32> {
        Some(self.plan.metric.count(self.route()?))
    }

    /// The shortest solution that is known, step by step.
    pub fn route(&self) -> Option<&[Move]> {
        Some(&self.prospect.as_ref()?.route)
    }

    /// The route's first move, as the metric counts them. `None` if the board is solved, or has no solution.
    pub fn hint(&self) -> Option<Run> {
        let steps = self.plan.metric.moves(self.route()?).next()?;
        Some(Run { step: steps[0], times: steps.len() as u8 })
    }

    /// Makes one move, or several as one *turn*, such as the steps of a swipe. After an error, nothing has changed.
    pub fn play(&mut self, steps: impl IntoIterator<Item = Move>) -> Result<()> {
        let steps: Vec<_> = steps.into_iter().collect();
        if steps.is_empty() {
            return Err(bad_request!("a turn needs a move"));
        }
        let board = self.board.after_all(&steps)?;
        let prospect = self.prospect_after(&steps, &board, None)?;

        let lower = self.lower().unwrap_or(0);
        let way_back = prospect.as_ref().map(|next| self.joined(&steps, &next.route));
        let is_lost = way_back.map(|route| self.plan.metric.count(&route)) > self.upper();
        let route = self.route().filter(|_| is_lost).map(Vec::from);
        self.turns.push(Turn { steps: steps.len(), lower, route });
        self.moves.extend(steps);
        self.board = board;
        self.prospect = prospect;
        Ok(())
    }

    /// Takes back the last turn, and says whether there was one. The bounds are at least as tight as they were then.
    pub fn undo(&mut self) -> Result<bool> {
        let Some(turn) = self.turns.last() else { return Ok(false) };
        let kept = self.moves.len() - turn.steps;
        let steps = backwards(&self.moves[kept..]);
        let board = self.board.after_all(&steps)?;
        self.prospect = self.prospect_after(&steps, &board, Some(turn))?;
        self.board = board;
        self.moves.truncate(kept);
        self.turns.pop();
        Ok(true)
    }

    /// Tightens the bounds for at most this long, on every core, and ends early if they meet. Work that is unfinished
    /// then is lost, so one long call gets further than many short ones.
    pub fn think(&mut self, time: Duration) -> Result<()> {
        if let Some(mut prospect) = self.prospect.clone() {
            self.study().think(&mut prospect, time)?;
            self.prospect = Some(prospect);
        }
        Ok(())
    }

    /// What is known carries over, since each move changes the distance by at most one, and can be undone.
    fn prospect_after(&self, steps: &[Move], board: &Board, earlier: Option<&Turn>) -> Result<Option<Prospect>> {
        let Some(before) = &self.prospect else { return Ok(None) };
        let metric = self.plan.metric;
        let mut prospect = Prospect {
            lower: before.lower.saturating_sub(metric.count(steps)),
            route: self.joined(&backwards(steps), &before.route),
            effort: before.effort,
        };
        if let Some(Turn { lower, route, .. }) = earlier {
            prospect.lower = prospect.lower.max(*lower);
            route.iter().for_each(|route| prospect.offer(metric, route));
        }
        if metric.count(&prospect.route) >= metric.count(&before.route) {
            prospect.effort = None;
        }
        Study { board, ..self.study() }.glance(&mut prospect)?;
        Ok(Some(prospect))
    }

    fn joined(&self, first: &[Move], then: &[Move]) -> Vec<Move> {
        simplified(&self.board, self.plan.metric, first.iter().chain(then).copied())
    }

    /// Puts back moves that were made before, with no study.
    #[cfg(javascript)]
    pub(super) fn replay(&mut self, moves: Vec<Move>) -> Result<()> {
        self.board = self.board.after_all(&moves)?;
        self.moves = moves;
        Ok(())
    }

    /// From now on it uses this solver's listener and cancellation. Its goal must be the game's.
    #[cfg(feature = "python")]
    pub(crate) fn set_solver(&mut self, solver: &Solver) {
        self.solver = solver.unlimited();
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Game");
        fields.field("board", &self.board).field("lower", &self.lower()).field("upper", &self.upper());
        fields.finish_non_exhaustive()
    }
}
