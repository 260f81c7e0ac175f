//! A game's board, its moves so far, and what is known of the way to the goal.

use std::{fmt, sync::Arc, time::Duration};

use crate::{
    engine::route::router::simplified,
    error::{Result, bad_request},
    platform::clock::Deadline,
    puzzle::{
        board::Board,
        moves::{Move, Run, backwards},
        outcome::{Distance, Effort, Wants},
    },
    solver::{
        budget::{Budget, TableUse, Work},
        driver::{Driver, Knowledge},
        handle::Solver,
        plan::Plan,
    },
};

/// A spell of thought this long may make a table for over 16 cells.
const WORTH_A_LARGE_TABLE: Duration = Duration::from_secs(20);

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
    /// It has a route unless the board is unsolvable.
    pub(super) known: Knowledge,
    /// The last effort for which a spell of thought was too short, and the time that the router had.
    pub(super) routed_in_vain: Option<(Effort, Duration)>,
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
        game.known = game.brief_search(&game.board, Knowledge::at_least(0))?;
        Ok(game)
    }

    pub(super) fn unstudied(solver: &Solver, board: Board) -> Result<Game> {
        Ok(Game {
            solver: solver.clone(),
            plan: solver.plan(&board)?,
            board,
            moves: Vec::new(),
            turns: Vec::new(),
            known: Knowledge::at_least(0),
            routed_in_vain: None,
        })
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
        self.known.outcome.lower().map(Distance::moves)
    }

    /// The moves in [`Game::route`]. It equals [`Game::lower`] when the distance is known.
    pub fn upper(&self) -> Option<u32> {
        self.known.outcome.upper()
    }

    /// The shortest solution that is known, step by step.
    pub fn route(&self) -> Option<&[Move]> {
        self.known.outcome.route()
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
        let known = self.known_after(&steps, &board, None)?;

        let lower = self.lower().unwrap_or(0);
        let way_back = known.outcome.route().map(|route| self.joined(&steps, route));
        let is_lost = way_back.map(|route| self.plan.metric.count(&route)) > self.upper();
        let route = self.route().filter(|_| is_lost).map(Vec::from);
        self.turns.push(Turn { steps: steps.len(), lower, route });
        self.moves.extend(steps);
        self.board = board;
        self.known = known;
        Ok(())
    }

    /// Takes back the last turn, and says whether there was one. The bounds are at least as tight as they were then.
    pub fn undo(&mut self) -> Result<bool> {
        let Some(turn) = self.turns.last() else { return Ok(false) };
        let kept = self.moves.len() - turn.steps;
        let steps = backwards(&self.moves[kept..]);
        let board = self.board.after_all(&steps)?;
        self.known = self.known_after(&steps, &board, Some(turn))?;
        self.board = board;
        self.moves.truncate(kept);
        self.turns.pop();
        Ok(true)
    }

    /// Tightens the bounds for at most this long, on every core, and ends early if they meet. The next call goes on from
    /// where this one stops, if no move has been made.
    pub fn think(&mut self, time: Duration) -> Result<()> {
        // A short search may spare the routes. They get half of the time, and the search has whatever is left.
        let first_search = Deadline::from_now(time / 8);
        let routes = Deadline::from_now(time / 8 + time / 2);
        let whole = Deadline::from_now(time);
        let driver = Driver { runtime: &self.solver.runtime, plan: &self.plan, board: &self.board };
        let tables = if time >= WORTH_A_LARGE_TABLE { TableUse::Any } else { TableUse::Brief };
        let search = |deadline| budget(Some(Work::of_thought(tables)), deadline);

        driver.tighten(&mut self.known, &search(&first_search))?;
        for effort in Effort::ALL {
            // A route that is cut short is lost, so it is not tried again in much the same time.
            if self.routed_in_vain.is_some_and(|(failed, had)| effort >= failed && time / 2 < had.saturating_mul(2)) {
                break;
            }
            driver
                .tighten(&mut self.known, &Budget { effort, route_deadline: Some(&routes), ..budget(None, &routes) })?;
            if routes.has_passed() && self.known.routed_with < Some(effort) {
                self.routed_in_vain = Some((effort, time / 2));
                break;
            }
        }
        driver.tighten(&mut self.known, &search(&whole))
    }

    /// A search of a fixed few nodes, and a quick route if the board has had none.
    fn brief_search(&self, board: &Board, mut known: Knowledge) -> Result<Knowledge> {
        let driver = Driver { runtime: &self.solver.runtime, plan: &self.plan, board };
        driver.tighten(&mut known, &budget(Some(Work::of_brief_search(&self.plan)), &Deadline::new(None)))?;
        Ok(known)
    }

    /// What is known carries over, since each move changes the distance by at most one, and can be undone.
    fn known_after(&self, steps: &[Move], board: &Board, earlier: Option<&Turn>) -> Result<Knowledge> {
        let Some((lower, route)) = self.lower().zip(self.route()) else { return Ok(self.known.clone()) };
        let metric = self.plan.metric;
        let lower = lower.saturating_sub(metric.count(steps)).max(earlier.map_or(0, |turn| turn.lower));
        let mut known = Knowledge::at_least(lower as u16);
        known.outcome.offer_route(self.joined(&backwards(steps), route), metric);
        if let Some(route) = earlier.and_then(|turn| turn.route.clone()) {
            known.outcome.offer_route(route, metric);
        }
        known.outcome.settle(u32::MAX);
        if known.outcome.upper() < self.upper() {
            known.routed_with = self.known.routed_with;
        }
        self.brief_search(board, known)
    }

    fn joined(&self, first: &[Move], then: &[Move]) -> Vec<Move> {
        simplified(&self.board, self.plan.metric, first.iter().chain(then).copied())
    }

    /// Puts back moves that were made before, with no study.
    pub(super) fn replay(&mut self, moves: Vec<Move>) -> Result<()> {
        self.board = self.board.after_all(&moves)?;
        self.moves = moves;
        Ok(())
    }

    /// From now on it uses this solver's listener and cancellation. Its goal must be the game's.
    pub(crate) fn set_solver(&mut self, solver: &Solver) {
        if !Arc::ptr_eq(&self.solver.runtime.store, &solver.runtime.store) {
            // A plan belongs with its tables. After a fork, a thread that is gone may have left the old plan half made.
            self.plan = solver.plan(&self.board).expect("the goal is the same");
        }
        self.solver = solver.clone();
    }
}

/// None of the solver's limits apply to a game.
fn budget(search: Option<Work>, deadline: &Deadline) -> Budget<'_> {
    let effort = Effort::Quick;
    Budget {
        wants: Wants::ROUTE,
        takes_any_moves: true,
        search,
        farthest: u32::MAX,
        effort,
        deadline,
        route_deadline: None,
        keeper: None,
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Game");
        fields.field("board", &self.board).field("lower", &self.lower()).field("upper", &self.upper());
        fields.finish_non_exhaustive()
    }
}
