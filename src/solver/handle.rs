//! The solver itself: its options, and the plans for its goal.

use std::{
    fmt,
    num::{NonZeroU8, NonZeroUsize},
    sync::{Arc, PoisonError, RwLock},
    time::Duration,
};

use super::{
    checkpoint::file::{CheckpointFile, CheckpointLock},
    plan::Plan,
    query::Query,
    runtime::Runtime,
};
use crate::{
    platform::{
        control::{Cancel, Control},
        event::Event,
    },
    puzzle::{
        board::{Board, Puzzle},
        goal::Goal,
        invalid::InvalidBoard,
        metric::Metric,
        moves::Order,
        outcome::{Effort, MaxDistance},
        outline::Outline,
        size::Size,
    },
    replies::extract::Extraction,
    store::{folder::Tables, tables::TableStore},
};

/// Under a loose goal, each set of tiles has a plan, and perhaps a table, of its own.
const PLANS_KEPT: usize = 32;

/// How to make a [`Solver`]. Start from the default and set what differs.
///
/// ```
/// use tilebase::{Goal, Options, Solver, Tables};
/// let mut options = Options::default();
/// options.goal = Goal::FIRST;
/// options.tables = Tables::InMemory;
/// assert_eq!(Solver::new(options).distance(&"102345678".parse()?)?, Some(1));
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What counts as solved.
    pub goal: Goal,
    /// What counts as one move.
    pub metric: Metric,
    /// The puzzle that [`Solver::read`], [`Solver::sample`], [`Solver::stats`] and [`Solver::build`] are for. By
    /// default it is the goal's, or else the sliding puzzle.
    pub puzzle: Option<Puzzle>,
    /// The most blanks that [`Solver::read`] takes, and the number that [`Solver::sample`], [`Solver::stats`] and
    /// [`Solver::read_scramble`] give a board. By default it is one, or as many as the goal shows.
    pub blanks: Option<NonZeroU8>,
    /// Which of several shortest solutions comes first.
    pub order: Order,
    /// The longest that the search for one board may take.
    pub time_limit: Option<Duration>,
    /// How far from the goal the search goes.
    pub max_distance: MaxDistance,
    /// How much work goes into a route and a lower bound.
    pub effort: Effort,
    /// Whether a reply to be judged may be prose, from which its final answer is taken.
    pub extract: bool,
    /// It takes the place of `extract`.
    #[cfg(feature = "cli")]
    pub(crate) answer_pattern: Option<crate::replies::extract::AnswerPattern>,
    /// Whether [`Solver::sample`] draws its count at each distance of the range, nearest first.
    pub each: bool,
    /// Whether [`Solver::sample`] may draw a board again, so that it can draw any number.
    pub repeats: bool,
    /// Whether [`Solver::sample`] gives all the boards that there are, where those are fewer than its count.
    pub at_most: bool,
    /// The threads to use; by default, one for each core.
    pub threads: Option<NonZeroUsize>,
    /// Where tables are kept.
    pub tables: Tables,
}

impl Options {
    fn extraction(&self) -> Extraction {
        #[cfg(feature = "cli")]
        if let Some(pattern) = &self.answer_pattern {
            return Extraction::Pattern(pattern.clone());
        }
        if self.extract { Extraction::Prose } else { Extraction::Whole }
    }
}

/// Answers boards of both puzzles. Make one and share it: it is `Send` and `Sync`, and clones share its tables.
///
/// Tables are opened, or built if they are small, by the first call that needs them. They and the number of threads
/// change the speed, never an answer; only under [`MaxDistance::Auto`] can tables decide whether a large board gets
/// one. In every method, `Ok(None)` or an empty list means that there is no solution.
#[derive(Clone)]
pub struct Solver {
    pub(super) runtime: Runtime,
    goal: Goal,
    order: Order,
    metric: Metric,
    pub(super) puzzle: Option<Puzzle>,
    pub(super) blanks: Option<NonZeroU8>,
    /// For this goal, order and metric, and the last kinds of board to be met.
    plans: Arc<RwLock<Vec<Arc<Plan>>>>,
}

impl Solver {
    /// Makes a solver. This touches no file.
    pub fn new(options: Options) -> Solver {
        let store = Arc::new(TableStore::new(&options.tables, options.threads));
        let runtime = Runtime {
            store,
            control: Control::default(),
            time_limit: options.time_limit,
            max_distance: options.max_distance,
            effort: options.effort,
            extraction: options.extraction(),
            each: options.each,
            repeats: options.repeats,
            at_most: options.at_most,
            checkpoint: None,
            last_list: Arc::default(),
        };
        Solver {
            runtime,
            goal: options.goal,
            order: options.order,
            metric: options.metric,
            puzzle: options.puzzle,
            blanks: options.blanks,
            plans: Arc::default(),
        }
    }

    /// A solver on the same tables for another goal. It is cheap enough to make for one call.
    ///
    /// ```
    /// let solver = tilebase::Solver::default();
    /// assert_eq!(solver.with_goal(tilebase::Goal::FIRST).distance(&"102345678".parse()?)?, Some(1));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    #[must_use]
    pub fn with_goal(&self, goal: Goal) -> Solver {
        self.aimed(goal, self.order, self.metric)
    }

    pub(crate) fn with_order(&self, order: Order) -> Solver {
        if order == self.order { self.clone() } else { self.aimed(self.goal.clone(), order, self.metric) }
    }

    /// A solver on the same tables and threads, with all the other options.
    pub(crate) fn with_options(&self, options: &Options) -> Solver {
        let is_as_aimed = self.goal == options.goal && self.order == options.order && self.metric == options.metric;
        let mut solver =
            if is_as_aimed { self.clone() } else { self.aimed(options.goal.clone(), options.order, options.metric) };
        solver.puzzle = options.puzzle;
        solver.blanks = options.blanks;
        solver.runtime.time_limit = options.time_limit;
        solver.runtime.max_distance = options.max_distance;
        solver.runtime.effort = options.effort;
        solver.runtime.extraction = options.extraction();
        solver.runtime.each = options.each;
        solver.runtime.repeats = options.repeats;
        solver.runtime.at_most = options.at_most;
        solver
    }

    /// Unless `patience` is `None`, calls fail as if cancelled once they take that long, or need a table to be loaded.
    pub(crate) fn set_patience(&mut self, patience: Option<Duration>) {
        self.runtime.control.set_patience(patience);
    }

    /// The only way to change the goal, the order or the metric, so that no plan outlives them.
    fn aimed(&self, goal: Goal, order: Order, metric: Metric) -> Solver {
        let Solver { puzzle, blanks, .. } = *self;
        Solver { runtime: self.runtime.clone(), goal, order, metric, puzzle, blanks, plans: Arc::default() }
    }

    /// A solver on the same tables whose searches and builds end with [`Error::Cancelled`](crate::Error::Cancelled)
    /// once `cancel` is used. A look-up is too quick to notice.
    ///
    /// ```
    /// use tilebase::{Cancel, Error, Solver};
    /// let cancel = Cancel::new();
    /// cancel.cancel(); // Usually from another thread.
    /// let hard = "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1".parse()?;
    /// assert!(matches!(Solver::default().with_cancel(&cancel).solve(&hard), Err(Error::Cancelled)));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    #[must_use]
    pub fn with_cancel(&self, cancel: &Cancel) -> Solver {
        let mut solver = self.clone();
        solver.runtime.control.cancel = Some(cancel.clone());
        solver
    }

    /// A solver on the same tables that gives its warnings and its progress to `listener`. That may be called from
    /// any thread, and must not itself ask the solver anything.
    ///
    /// ```
    /// use tilebase::{Event, Solver};
    /// let solver = Solver::default().with_events(|event| match event {
    ///     Event::Warning(warning) => eprintln!("{warning}"),
    ///     Event::Building { table, share, .. } => eprintln!("{table}: {:.0}%", 100.0 * share),
    ///     _ => {}
    /// });
    /// ```
    #[must_use]
    pub fn with_events(&self, listener: impl Fn(Event) + Send + Sync + 'static) -> Solver {
        let mut solver = self.clone();
        solver.runtime.control.listener = Some(Arc::new(listener));
        solver.runtime.control.is_watched = false;
        solver.runtime.control.follows_bounds = true;
        solver
    }

    /// While the lock is held, what its queries find is kept in this file, and they go on from what is there.
    pub(crate) fn open_checkpoint(&mut self, path: &std::path::Path) -> crate::error::Result<CheckpointLock> {
        let lock = CheckpointFile::open(path)?;
        self.runtime.checkpoint = Some(lock.0.clone());
        Ok(lock)
    }

    /// As [`Solver::with_events`], for a listener that wants only the warnings.
    #[doc(hidden)]
    pub fn with_warnings(&self, listener: impl Fn(&str) + Send + Sync + 'static) -> Solver {
        let mut solver = self.with_events(move |event| {
            if let Event::Warning(warning) = event {
                listener(warning);
            }
        });
        solver.runtime.control.follows_bounds = false;
        solver
    }

    /// As [`Solver::with_events`], with the events that only the command hears.
    pub(crate) fn with_every_event(
        &self,
        follows_bounds: bool,
        listener: impl Fn(Event) + Send + Sync + 'static,
    ) -> Solver {
        let mut solver = self.with_events(listener);
        solver.runtime.control.is_watched = true;
        solver.runtime.control.follows_bounds = follows_bounds;
        solver
    }

    pub(crate) fn goal(&self) -> &Goal {
        &self.goal
    }

    pub(crate) fn threads(&self) -> usize {
        self.runtime.store.cores.count()
    }

    /// Fails once the call has been cancelled.
    pub(crate) fn go_on(&self) -> crate::error::Result<()> {
        self.runtime.control.go_on()
    }

    pub(crate) fn extraction(&self) -> &Extraction {
        &self.runtime.extraction
    }

    /// The bound that was given, or else `u32::MAX`.
    pub(crate) fn farthest(&self) -> u32 {
        self.runtime.farthest()
    }

    pub(crate) fn metric(&self) -> Metric {
        self.metric
    }

    pub(crate) fn puzzle(&self) -> Puzzle {
        self.puzzle.or(self.goal.written().map(|goal| goal.puzzle)).unwrap_or(Puzzle::Slide)
    }

    /// A solved board of this size, and its plan.
    pub(crate) fn solved(&self, size: Size) -> Result<(Board, Arc<Plan>), InvalidBoard> {
        let board = self.goal.solved(Outline::plain(self.puzzle(), size).with_blanks(self.blanks))?;
        self.plan(&board).map(|plan| (board, plan))
    }

    /// The size to use where the user may have given none.
    pub(crate) fn size_or_default(&self, size: Option<Size>) -> Size {
        size.or(self.goal.size()).unwrap_or(Size::THREE_BY_THREE)
    }

    /// The plan for boards like this one, or why the board does not go with the goal.
    pub(crate) fn plan(&self, board: &Board) -> Result<Arc<Plan>, InvalidBoard> {
        let find = |plans: &[Arc<Plan>]| plans.iter().find(|plan| plan.suits(board)).cloned();
        if let Some(plan) = find(&self.plans.read().unwrap_or_else(PoisonError::into_inner)) {
            return Ok(plan);
        }
        let new = self.plan_for(&self.goal, board)?;
        let mut plans = self.plans.write().unwrap_or_else(PoisonError::into_inner);
        Ok(find(&plans).unwrap_or_else(|| {
            if plans.len() == PLANS_KEPT {
                plans.remove(0);
            }
            plans.push(new.clone());
            new
        }))
    }

    /// A plan for a board that has a goal of its own. It is not kept.
    pub(super) fn plan_for(&self, goal: &Goal, board: &Board) -> Result<Arc<Plan>, InvalidBoard> {
        board.outline().suits(self.metric)?;
        Ok(Arc::new(Plan::new(goal.target(board)?, self.metric, self.order)))
    }

    pub(crate) fn query<'a>(&'a self, plan: &'a Plan) -> Query<'a> {
        Query::new(&self.runtime, plan)
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new(Options::default())
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Solver").field("goal", &self.goal).field("order", &self.order).finish_non_exhaustive()
    }
}
