//! The one place that decides what runs next for a board.
//!
//! What is known of a board only grows, and the board is solved when its bounds meet. [`Driver::tighten`] first runs
//! the exact search, whose budget depends on nothing that is asked for. If that leaves the board unsolved, it raises the
//! lower bound and finds a route, as far as those are wanted. So asking for more never gives less.
//!
//! A search goes through *stages*. Each has a stronger heuristic than the last, which costs more to get ready. So a near
//! board is solved before any table is made, and only a hard one pays for the largest. Once a batch has shown that its
//! boards are hard, they skip the earlier stages.

use std::{
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    },
    thread,
};

use super::{
    budget::{Budget, TableUse, Work},
    plan::Plan,
    runtime::Runtime,
};
use crate::{
    engine::{
        halt::Halt,
        search::{iteration::Machine, progress::Progress, share::Share, state::Search},
        slide::alignment::TABLE_CELLS,
    },
    error::{Error, Result},
    platform::{
        clock::Deadline,
        event::{SearchStep, Searched},
        threads,
    },
    puzzle::{
        board::Board,
        moves::Move,
        outcome::{Bounds, Effort, Outcome, Wants},
    },
    store::{open::OpenTable, slot::Slot},
};

/// With no limit on its nodes, a search turns to a table that is at hand within this many.
const NODES_WITHOUT_A_TABLE: u64 = 4_000;
/// With a limit, it must not ask what is at hand, and turns to the table within this share of its nodes.
const SHARE_WITHOUT_A_TABLE: u64 = 200;
/// It adds the table's companions within this many more.
const NODES_WITHOUT_COMPANIONS: u64 = 160_000;
/// A board that starts on a table would have been solved as soon without it, if it takes no more nodes than this.
const EASY_NODES: u64 = 150;
/// A repeatable search rents for no more than this share of its nodes. The table would solve any board that so few do.
const SHARE_FOR_RENT: u64 = 8;
/// Starting a search takes about as long as this.
const STARTING_NANOS: u64 = 3_000;
/// After this many looks at the clock, some milliseconds, a search may well fail, and its route is started.
const POLLS_BEFORE_A_ROUTE: u32 = 64;
/// A share is given the batches and subtrees that would follow an iteration of this many nodes.
const NODES_BEFORE_A_SHARE: u64 = 100_000;

/// What one share of an iteration shows.
pub struct ShareResult {
    /// Whether it has a solution.
    pub is_solved: bool,
    /// The distance if it has one, and otherwise the lower bound that holds if no other share has.
    pub moves: u32,
    /// The nodes that it has expanded.
    pub nodes: u64,
}

/// What is known of one board.
#[derive(Clone)]
pub(super) struct Knowledge {
    pub outcome: Outcome,
    /// Where its exact search stands.
    pub stage: Stage,
    pub progress: Progress,
    /// The highest effort that the router has spent on its route, or on one that this is the rest of.
    pub routed_with: Option<Effort>,
}

impl Knowledge {
    pub fn at_least(lower: u16) -> Knowledge {
        let outcome = Outcome::Unsupported(Bounds::at_least(lower));
        Knowledge { outcome, stage: Stage::NoTable, progress: Progress::default(), routed_with: None }
    }

    fn needs_route(&self, budget: &Budget) -> bool {
        budget.wants.route && self.outcome.bounds().is_some() && self.routed_with < Some(budget.effort)
    }
}

/// What a search's heuristic reads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    NoTable,
    Table,
    /// That table, and any stored ones that add to it.
    Library,
}

/// How a search ends, unless the call fails.
type Ending = Result<Outcome, Halt>;

pub(super) struct Driver<'a> {
    pub runtime: &'a Runtime,
    pub plan: &'a Plan,
    pub board: &'a Board,
}

impl Driver<'_> {
    /// Adds to what is known of the board, within the budget.
    pub fn tighten(&self, known: &mut Knowledge, budget: &Budget) -> Result<()> {
        if known.outcome.bounds().is_none() {
            return Ok(());
        }
        if !self.plan.backend.may_be_solvable(self.board) {
            known.outcome = Outcome::Unsolvable;
            return Ok(());
        }
        // A search with limited nodes keeps to one core, and leaves the others free for the route.
        let leaves_cores = budget.search.is_some_and(|work| work.nodes.is_some());
        let early_route = if leaves_cores && known.needs_route(budget) {
            self.raise_lower_beside_a_route(known, budget)?
        } else {
            self.raise_lower(known, budget, &|| ()).map(|()| None)?
        };
        if known.needs_route(budget) {
            let route = if early_route.is_some() { early_route } else { self.route(budget, &false.into())? };
            if let Some(route) = route {
                known.outcome.offer_route(route, self.plan.metric);
                known.outcome.settle(budget.farthest);
                known.routed_with = Some(budget.effort);
            }
        }
        Ok(())
    }

    /// The exact search, and then the proofs. A proof is a search of its own from the start, so that its bound depends
    /// on no time limit. Each effort has those below it too, so that more never proves less.
    fn raise_lower(&self, known: &mut Knowledge, budget: &Budget, on_poll: &(dyn Fn() + Sync)) -> Result<()> {
        if let Some(work) = budget.search {
            let halt = self.search(known, budget, work, on_poll)?;
            let is_within_reach = work.thrift.is_none_or(|thrift| known.progress.proved <= thrift.past);
            match (halt, &mut known.outcome) {
                (Some(Halt::Timeout), Outcome::Unsupported(bounds)) => known.outcome = Outcome::Timeout(bounds.clone()),
                (Some(Halt::OutOfNodes), Outcome::Unsupported(bounds)) => bounds.is_exhausted = is_within_reach,
                _ => {}
            }
            known.outcome.settle(budget.farthest);
        }
        for effort in Effort::ALL.into_iter().filter(|&effort| budget.wants.lower && effort <= budget.effort) {
            if known.outcome.bounds().is_none() {
                break;
            }
            let mut proof = Knowledge::at_least(0);
            let endless = Budget { farthest: u32::MAX, deadline: &Deadline::new(None), ..*budget };
            self.search(&mut proof, &endless, Work::of_proof(effort, self.plan, self.board), on_poll)?;
            proof.outcome.settle(budget.farthest);
            match proof.outcome.bounds() {
                Some(bounds) => known.outcome.raise_lower(bounds.lower),
                None => known.outcome = proof.outcome,
            }
        }
        Ok(())
    }

    /// Once the search has gone on for a while, starts the route on an idle core. Gives that route if it is needed.
    fn raise_lower_beside_a_route(&self, known: &mut Knowledge, budget: &Budget) -> Result<Option<Vec<Move>>> {
        let is_needless = &AtomicBool::new(false);
        thread::scope(|scope| {
            let polls = AtomicU32::new(0);
            let router = Mutex::new(None);
            let start_router = || {
                if polls.fetch_add(1, Relaxed) == POLLS_BEFORE_A_ROUTE
                    && let Some(core) = self.runtime.store.cores.occupy_idle()
                {
                    let route = move || (self.route(budget, is_needless), core).0;
                    *router.lock().expect("nothing panics while it is held") = threads::spawn_in(scope, route).ok();
                }
            };
            let raised = self.raise_lower(known, budget, &start_router);
            is_needless.store(raised.is_err() || !known.needs_route(budget), Relaxed);
            let route = router.into_inner().expect("nothing panics while it is held").map(threads::join);
            raised.and(route.unwrap_or(Ok(None)))
        })
    }

    /// `None` if its time runs out, or it becomes needless.
    fn route(&self, budget: &Budget, is_needless: &AtomicBool) -> Result<Option<Vec<Move>>> {
        let is_over = || is_needless.load(Relaxed) || budget.route_deadline.is_some_and(Deadline::has_passed);
        self.runtime.run_until(&is_over, |machine| self.plan.backend.route(machine, self.board, budget.effort))
    }

    /// Takes the search through its stages, from where it stands. Says why it stopped, unless it has an answer.
    fn search(
        &self,
        known: &mut Knowledge,
        budget: &Budget,
        work: Work,
        on_poll: &(dyn Fn() + Sync),
    ) -> Result<Option<Halt>> {
        let Runtime { store, control, .. } = self.runtime;
        let slot = self.usable_slot(work.tables)?;
        let tell = |step| control.tell_of_search(Searched(self.board), step);
        let go_on = &|| {
            on_poll();
            tell(SearchStep::Working);
            slot.inspect(|slot| store.note_slow_search(slot, control));
            self.runtime.go_on(budget.deadline.has_passed())
        };
        let plain = Search::new(Machine { kernel: store.kernel, cores: &store.cores, go_on }, budget.wants);
        // Only a solution that is shorter than the route can be news.
        let farthest = known.outcome.upper().map_or(budget.farthest, |upper| budget.farthest.min(upper - 1));
        let mut search = Search {
            farthest: farthest.min(plain.farthest.into()) as u16,
            nodes_left: work.nodes,
            thrift: work.thrift,
            tell: &tell,
            shows_bounds: control.is_watched,
            is_followed: control.follows_bounds,
            takes_any_moves: budget.takes_any_moves,
            is_timed: budget.deadline.has_limit(),
            progress: std::mem::take(&mut known.progress),
            // Limited nodes must achieve the same in every run, and take only a moment.
            keeper: budget.keeper.filter(|_| work.nodes.is_none()),
            ..plain
        };
        tell(SearchStep::Starts);
        let stages = Stages { driver: self, deadline: budget.deadline, work, slot };
        // What other boards were like must not change what limited nodes achieve.
        let learning_slot = slot.filter(|_| work.nodes.is_none());
        if let Some(slot) = learning_slot.filter(|slot| slot.expects_hard_boards() && slot.peek().is_some()) {
            known.stage = known.stage.max(if slot.has_earned_companions() { Stage::Library } else { Stage::Table });
            search.is_likely_long = true;
        }
        let ending = stages.run(&mut known.stage, &mut search);
        known.progress = search.progress;
        let ending = ending?;
        learning_slot.inspect(|slot| slot.note_board(known.stage != Stage::NoTable && search.expanded > EASY_NODES));
        let lower = match ending {
            Ok(outcome) => {
                known.outcome = outcome;
                return Ok(None);
            }
            Err(Halt::TooFar { at_least }) => at_least,
            Err(_) => known.progress.proved,
        };
        known.outcome.raise_lower(lower);
        if ending == Err(Halt::Cancelled) {
            // A game keeps what has been proved.
            known.outcome.settle(budget.farthest);
            return Err(Error::Cancelled);
        }
        Ok(ending.err())
    }

    /// Searches one share of an iteration, on every table that there is. The board must be solvable.
    pub fn search_share(&self, share: Share) -> Result<ShareResult> {
        let Runtime { store, .. } = self.runtime;
        let machine = Machine { kernel: store.kernel, cores: &store.cores, go_on: &|| self.runtime.go_on(false) };
        let mut search = Search { share: Some(share), is_likely_long: true, ..Search::new(machine, Wants::DISTANCE) };
        search.progress.last_iteration_nodes = NODES_BEFORE_A_SHARE;
        let work = Work::of_thought(TableUse::Any);
        let stages =
            Stages { driver: self, deadline: &Deadline::new(None), work, slot: self.usable_slot(work.tables)? };
        let (is_solved, moves) = match stages.run(&mut Stage::Library, &mut search)? {
            Ok(outcome) => (true, outcome.distance().expect("the board can be solved").moves()),
            Err(Halt::TooFar { at_least }) => (false, at_least.into()),
            Err(_) => return Err(Error::Cancelled),
        };
        Ok(ShareResult { is_solved, moves, nodes: search.expanded })
    }

    /// The slot of the board's table, if it has one that may be used.
    fn usable_slot(&self, tables: TableUse) -> Result<Option<&Slot>> {
        let Runtime { store, control, .. } = self.runtime;
        let Some(slot) = self.plan.backend.slot(store) else { return Ok(None) };
        let is_small_board = self.board.outline().open_count() <= TABLE_CELLS;
        if is_small_board {
            // A stored table may well be complete, and then there is no search.
            store.at_hand(slot, control)?;
        }
        let is_allowed = match tables {
            TableUse::Any => true,
            TableUse::Brief => is_small_board || store.at_hand(slot, control)?.is_some(),
            TableUse::Built => store.at_hand(slot, control)?.is_some_and(OpenTable::is_large),
        };
        Ok((is_allowed || slot.is_complete()).then_some(slot))
    }
}

/// One search on its way through the stages.
struct Stages<'a> {
    driver: &'a Driver<'a>,
    deadline: &'a Deadline,
    work: Work,
    /// `None` if it is to use no table.
    slot: Option<&'a Slot>,
}

impl Stages<'_> {
    fn run(&self, stage: &mut Stage, search: &mut Search) -> Result<Ending> {
        let Runtime { store, control, .. } = self.driver.runtime;
        let Some(slot) = self.slot else { return Ok(self.run_on(&[], None, search)) };
        if *stage == Stage::NoTable && !slot.peek().is_some_and(|open| open.is_complete) {
            let own_nodes = match self.work.nodes {
                _ if slot.is_complete() => 0,
                Some(nodes) => nodes / SHARE_WITHOUT_A_TABLE,
                None => NODES_WITHOUT_A_TABLE,
            };
            let mut ending = self.run_on(&[], Some(own_nodes), search);
            if ending == Err(Halt::HandOver) && store.at_hand(slot, control)?.is_none() {
                ending = self.rent(slot, search);
            }
            if ending != Err(Halt::HandOver) {
                return Ok(ending);
            }
            *stage = Stage::Table;
        }
        loop {
            // The time limit does not count the making of a table.
            let table = store.get(slot, control)?;
            if table.is_complete {
                let mut outcome = [Outcome::Unsolvable];
                self.driver.runtime.look_up(
                    self.driver.plan,
                    slot,
                    &[self.driver.board],
                    search.wants,
                    &mut outcome,
                )?;
                let [outcome] = outcome;
                return Ok(Ok(outcome));
            }
            let mut tables = vec![table];
            if *stage == Stage::Library {
                tables.extend(store.companions(table, control)?);
            }
            let has_next_stage = *stage != Stage::Library && table.takes_companions();
            let before = search.clone();
            let ending = self.run_on(&tables, has_next_stage.then_some(NODES_WITHOUT_COMPANIONS), search);
            if has_next_stage {
                slot.pay_companions_rent(search.expanded - before.expanded);
            }
            match ending {
                Err(Halt::HandOver) => *stage = Stage::Library,
                Err(Halt::Damaged(damage)) => {
                    store.repair(slot, &tables, damage, control)?;
                    // Wrong entries may have proved a wrong bound.
                    *search = before;
                }
                ending => return Ok(ending),
            }
        }
    }

    /// Goes on without a table that has yet to be made, for as long as its rent lasts.
    fn rent(&self, slot: &Slot, search: &mut Search) -> Ending {
        let node_nanos = 1_000_000_000 / self.driver.plan.backend.nodes_in_a_second();
        let mut nodes = slot.rent_left() / node_nanos;
        if let Some(limit) = self.work.nodes.filter(|_| self.work.is_repeatable && !slot.is_complete()) {
            nodes = nodes.min(limit / SHARE_FOR_RENT);
        }
        // How far this gets depends on other boards. So with limited nodes, it counts for nothing unless it succeeds.
        let is_limited = self.work.nodes.is_some();
        let mut renting = Search { nodes_left: is_limited.then_some(nodes), expanded: 0, ..search.clone() };
        let ending = self.run_on(&[], Some(nodes), &mut renting);
        slot.pay_rent(STARTING_NANOS + renting.expanded * node_nanos);
        let is_lacking = |outcome: &Outcome| outcome.solution().is_some_and(|found| !found.has(search.wants));
        let needs_table = ending == Err(Halt::OutOfNodes) || is_limited && ending.as_ref().is_ok_and(is_lacking);
        if !is_limited {
            search.progress = renting.progress;
        }
        if needs_table { Err(Halt::HandOver) } else { ending }
    }

    /// One stage, which hands over within this many nodes.
    fn run_on(&self, tables: &[&OpenTable], nodes: Option<u64>, search: &mut Search) -> Ending {
        search.nodes_to_hand_over = nodes;
        (search.tell)(SearchStep::Stage { uses_tables: !tables.is_empty() });
        let ending = self.deadline.counting(|| self.driver.plan.backend.search(tables, self.driver.board, search));
        (search.tell)(SearchStep::Pauses);
        ending
    }
}
