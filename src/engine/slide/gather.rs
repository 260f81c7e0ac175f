//! Fetches, for a page of one block, the entries one move away in a neighbouring block.
//!
//! A block is in the order of Lehmer ranks. A move takes one tile past at most three others, which changes only their
//! digits. The digits after them stay, so whole runs of entries move together; the digits before them stay, so the
//! pattern of runs repeats. Long runs are copied, or just borrowed. Short ones stay within a page, and are shuffled.

use std::sync::OnceLock;

use super::graph::{Edge, Graph, Node, factorial};
use crate::kernel::{Kernel, inputs::Permutation};

/// A page holds the orders of this many last tiles.
const PAGE_TILES: usize = 7;
pub(super) const LARGEST_PAGE: usize = factorial(PAGE_TILES);
/// Shorter runs than this are faster to shuffle than to copy.
const LONG_RUN: usize = 64;

enum Recipe {
    Runs(Runs),
    Shuffle(Permutation),
}

/// Within each stretch of `sources.len()` runs, which run each one comes from.
struct Runs {
    length: usize,
    sources: Vec<usize>,
}

impl Runs {
    /// Where the entry at `start` comes from, and then each run after it.
    #[inline]
    fn starts(&self, start: usize) -> impl Iterator<Item = usize> {
        let runs = self.sources.len();
        let within = start % self.length;
        let mut stretch = start / self.length / runs;
        let mut run = start / self.length % runs;
        std::iter::repeat_with(move || {
            let source = (stretch * runs + self.sources[run]) * self.length + within;
            (stretch, run) = if run + 1 == runs { (stretch + 1, 0) } else { (stretch, run + 1) };
            source
        })
    }
}

pub(super) struct Gather<'a> {
    graph: &'a Graph,
    kernel: Kernel,
    /// A recipe for each move's two positions, and for whether the page's orders are odd.
    recipes: Vec<OnceLock<Recipe>>,
    pub page: usize,
}

impl<'a> Gather<'a> {
    pub fn new(graph: &'a Graph, kernel: Kernel) -> Gather<'a> {
        let recipes = (0..2 * graph.tiles * graph.tiles).map(|_| OnceLock::new()).collect();
        Gather { graph, kernel, recipes, page: graph.entries(graph.tiles.min(PAGE_TILES)) }
    }

    /// For each entry in page `page` of `node`, the entry of `block`, the edge's far end, that the move leads to.
    pub fn neighbours<'b>(
        &self,
        node: &Node,
        edge: &Edge,
        page: usize,
        block: &'b [u8],
        scratch: &'b mut [u8],
    ) -> &'b [u8] {
        let scratch = &mut scratch[..self.page];
        match self.recipe_for(node, edge, page) {
            Recipe::Shuffle(permutation) => {
                self.kernel.permute(permutation, &block[page * self.page..][..self.page], scratch)
            }
            Recipe::Runs(runs) => {
                for (start, out) in runs.starts(page * self.page).zip(scratch.chunks_mut(runs.length)) {
                    if runs.length >= self.page {
                        return &block[start..][..self.page];
                    }
                    out.copy_from_slice(&block[start..][..runs.length]);
                }
            }
        }
        scratch
    }

    /// Whether any page that [`Gather::neighbours`] would read passes the test.
    pub fn reads_any(&self, node: &Node, edge: &Edge, page: usize, test: impl Fn(usize) -> bool) -> bool {
        match self.recipe_for(node, edge, page) {
            Recipe::Runs(runs) if runs.length * runs.sources.len() > self.page => {
                runs.starts(page * self.page).take(self.page.div_ceil(runs.length)).any(|start| test(start / self.page))
            }
            _ => test(page),
        }
    }

    fn recipe_for(&self, node: &Node, edge: &Edge, page: usize) -> &Recipe {
        // Halving drops the last digit, which the parity gives back. Only a move of the last two tiles needs it.
        let tiles = self.graph.tiles;
        let needs_parity = self.graph.halved && edge.from().max(edge.to()) + 2 >= tiles;
        let odd = needs_parity && node.odd != has_odd_inversions(&digits(page, PAGE_TILES + 1..=tiles));
        self.recipes[(edge.from() * tiles + edge.to()) * 2 + usize::from(odd)].get_or_init(|| self.recipe(edge, odd))
    }

    fn recipe(&self, edge: &Edge, odd: bool) -> Recipe {
        let graph = self.graph;
        let tiles = self.graph.tiles;
        let first = edge.from().min(edge.to());
        let last = edge.from().max(edge.to());
        if first == last {
            return Recipe::Runs(Runs { length: self.page, sources: vec![0] });
        }
        let length = graph.entries(tiles - 1 - last);
        if length >= LONG_RUN || tiles - first > PAGE_TILES {
            let runs = graph.entries(tiles - first) / length;
            let source = |run| self.moved(run * length, tiles - first, edge, false) / length;
            return Recipe::Runs(Runs { length, sources: (0..runs).map(source).collect() });
        }
        let source = |entry| self.moved(entry, tiles.min(PAGE_TILES), edge, odd) as u16;
        Recipe::Shuffle(Permutation::new((0..self.page).map(source).collect()))
    }

    /// Where a move takes an entry, among the orders of the last `tiles` tiles.
    fn moved(&self, entry: usize, tiles: usize, edge: &Edge, odd: bool) -> usize {
        let halving = usize::from(self.graph.halved);
        let mut digits = digits(entry << halving, 1..=tiles);
        if self.graph.halved && has_odd_inversions(&digits) != odd {
            digits[tiles - 2] = 1;
        }
        let mut swap = |position: usize| {
            let at = position + tiles - self.graph.tiles;
            let a = digits[at];
            let b = digits[at + 1];
            (digits[at], digits[at + 1]) = if a > b { (b, a - 1) } else { (b + 1, a) };
        };
        (edge.from()..edge.to()).for_each(&mut swap);
        (edge.to()..edge.from()).rev().for_each(&mut swap);
        (0..tiles).fold(0, |rank, at| rank * (tiles - at) + usize::from(digits[at])) >> halving
    }
}

/// A number's digits in a mixed radix, most significant first. The radices are given from the least significant.
pub(super) fn digits(number: usize, radices: std::ops::RangeInclusive<usize>) -> [u8; 16] {
    let mut digits = [0; 16];
    let mut number = number as u32;
    let top = *radices.end();
    for radix in radices {
        digits[top - radix] = (number % radix as u32) as u8;
        number /= radix as u32;
    }
    digits
}

/// Lehmer digits add up to the number of inversions.
pub(super) fn has_odd_inversions(digits: &[u8; 16]) -> bool {
    digits.iter().sum::<u8>() % 2 == 1
}
