//! Chooses the engine for one goal and one kind of board. Whatever is worked out from a goal lives in its plan, so
//! nothing made for one goal can serve another.

use std::sync::Arc;

use super::backend::{interface::Backend, layers::Layers, relabelled::Relabelled, sliding::Sliding};
use crate::puzzle::{board::Board, class_goal::ClassGoal, metric::Metric, moves::Order, target::Target};

pub(crate) struct Plan {
    pub target: Target,
    pub order: Order,
    pub metric: Metric,
    pub(super) backend: Arc<dyn Backend>,
    /// The same backend, if it is the sliding one and takes boards as they are. Bulk work goes straight to its table.
    pub(super) plain: Option<Arc<Sliding>>,
}

impl Plan {
    pub(super) fn new(target: Target, metric: Metric, order: Order) -> Plan {
        let is_single = metric == Metric::Single;
        let mut plain = None;
        let backend: Arc<dyn Backend> = match &target {
            Target::Colours => Arc::new(Layers::OF_COLOURS),
            Target::Slide(goal) if is_single => plain.insert(Arc::new(Sliding::new(goal.clone(), None, order))).clone(),
            Target::Slide(goal) => Arc::new(Relabelled::new(ClassGoal::exact(&goal.clone().into()), metric, order)),
            Target::Classes(classes) => match (classes.numbered_goal(), Layers::of_symbols(classes)) {
                (Some(goal), _) if is_single => Arc::new(Sliding::new(goal, Some(ClassGoal::clone(classes)), order)),
                (_, Some(layers)) => Arc::new(layers),
                _ => Arc::new(Relabelled::new(ClassGoal::clone(classes), metric, order)),
            },
        };
        Plan { target, order, metric, backend, plain }
    }

    /// Whether the goal that gave this plan gives the same one for `board`.
    pub fn suits(&self, board: &Board) -> bool {
        self.target.suits(board)
    }

    pub fn is_packed(&self) -> bool {
        self.plain.as_ref().is_some_and(|plain| plain.packed.get().is_some_and(Option::is_some))
    }
}
