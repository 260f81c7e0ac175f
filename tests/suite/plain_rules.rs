//! The other rules, written the plain way: a breadth-first search from the board.

use std::collections::{BTreeSet, HashMap};

pub type Cells = Vec<u8>;

#[derive(Clone, Debug)]
pub struct Rules {
    pub width: usize,
    pub height: usize,
    pub shifts: bool,
    pub multi: bool,
    pub order: &'static str,
    /// For each cell, the tiles that may end there.
    pub goal: Vec<Vec<u8>>,
}

/// A move's name among the next moves, its steps, and where it leads.
pub struct Move(pub String, pub String, pub Cells);

impl Rules {
    pub fn is_solved(&self, cells: &[u8]) -> bool {
        self.goal.iter().zip(cells).all(|(tiles, tile)| tiles.contains(tile))
    }

    /// In move order.
    pub fn moves(&self, cells: &[u8]) -> Vec<Move> {
        let mut moves = Vec::new();
        let count = |sign: &str, times: usize| if times > 1 { format!("{sign}{times}") } else { String::new() };
        for letter in self.order.chars().filter(|_| !self.shifts) {
            let (mut cells, mut times) = (cells.to_vec(), 0);
            while let Some(next) = crate::plain::slide(&cells, self.width, letter).filter(|_| self.multi || times == 0)
            {
                (cells, times) = (next, times + 1);
                let name = if self.multi { letter.to_ascii_uppercase() } else { letter };
                moves.push(Move(
                    format!("{name}{}", count("", times)),
                    letter.to_string().repeat(times),
                    cells.clone(),
                ));
            }
        }
        for line in (0..self.width.max(self.height)).filter(|_| self.shifts) {
            for letter in "LRDU".chars() {
                let is_row = "LR".contains(letter);
                let mut places: Vec<_> = (0..cells.len())
                    .filter(|cell| line == if is_row { cell / self.width } else { cell % self.width })
                    .collect();
                if "RD".contains(letter) {
                    places.reverse();
                }
                let is_short_way =
                    |&times: &usize| 2 * times < places.len() || 2 * times == places.len() && "LD".contains(letter);
                for times in (1..).take_while(is_short_way).take(if self.multi { 99 } else { 1 }) {
                    let mut next = cells.to_vec();
                    (0..places.len()).for_each(|at| next[places[at]] = cells[places[(at + times) % places.len()]]);
                    let step = format!("{letter}{}", line + 1);
                    moves.push(Move(format!("{step}{}", count("x", times)), format!("{step} ").repeat(times), next));
                }
            }
        }
        moves
    }

    /// The board after these steps, spelt as the command does by default, and the moves that they count as.
    pub fn replay(&self, board: &[u8], steps: &str) -> (Cells, usize) {
        let single = Rules { multi: false, ..self.clone() };
        let steps: Vec<_> = match self.shifts {
            true => steps.split_whitespace().map(String::from).collect(),
            false => steps.chars().map(String::from).collect(),
        };
        let end = steps.iter().fold(board.to_vec(), |cells, step| {
            // A line of two cells has one move, and that has two names.
            let names = [step.clone(), step.replace('R', "L").replace('U', "D")];
            let mut moves = single.moves(&cells);
            let place = names.iter().find_map(|name| moves.iter().position(|one| one.0 == *name));
            moves.swap_remove(place.expect(step)).2
        });
        let line = |step: &String| step.replace('R', "L").replace('U', "D");
        (end, steps.chunk_by(|one, other| self.multi && line(one) == line(other)).count())
    }

    /// The fields `status,distance,moves,next,count`.
    pub fn record(&self, board: &[u8]) -> String {
        // Each board of a layer, in the order of its first path, with that path, its first moves and its paths' number.
        let mut layer = vec![(board.to_vec(), String::new(), BTreeSet::new(), 1u128)];
        let (mut seen, firsts) = (HashMap::from([(board.to_vec(), (0, 0))]), self.moves(board));
        for distance in 0.. {
            let solved: Vec<_> = layer.iter().filter(|(cells, ..)| self.is_solved(cells)).collect();
            if let Some((_, path, ..)) = solved.first() {
                let starts: BTreeSet<usize> = solved.iter().flat_map(|(_, _, starts, _)| starts).copied().collect();
                let next = starts
                    .iter()
                    .map(|&start| &*firsts[start].0)
                    .collect::<Vec<_>>()
                    .join(if self.shifts || self.multi { " " } else { "" });
                let count: u128 = solved.iter().map(|(.., count)| count).sum();
                let count = u64::try_from(count).map_or(String::new(), |count| count.to_string());
                return format!("solvable\t{distance}\t{}\t{next}\t{count}\n", path.trim_end());
            }
            for (cells, path, starts, count) in std::mem::take(&mut layer) {
                for (choice, Move(_, steps, next)) in self.moves(&cells).into_iter().enumerate() {
                    let &mut (met_at, place) = seen.entry(next.clone()).or_insert_with(|| {
                        layer.push((next, format!("{path}{steps}"), BTreeSet::new(), 0));
                        (distance + 1, layer.len() - 1)
                    });
                    if met_at > distance {
                        layer[place].2.extend(starts.iter().copied().chain((distance == 0).then_some(choice)));
                        layer[place].3 += count;
                    }
                }
            }
            if layer.is_empty() {
                break;
            }
        }
        "unsolvable\t\t\t\t\n".into()
    }

    /// The distance of each of these boards that has one. They must be all that have some tiles.
    pub fn distances(&self, boards: &[Cells]) -> HashMap<Cells, usize> {
        let mut queue: std::collections::VecDeque<_> =
            boards.iter().filter(|cells| self.is_solved(cells)).cloned().collect();
        let mut distances: HashMap<_, _> = queue.iter().map(|cells| (cells.clone(), 0)).collect();
        while let Some(cells) = queue.pop_front() {
            let distance = distances[&cells] + 1;
            for Move(.., next) in self.moves(&cells) {
                distances.entry(next).or_insert_with_key(|next| {
                    queue.push_back(next.clone());
                    distance
                });
            }
        }
        distances
    }
}
