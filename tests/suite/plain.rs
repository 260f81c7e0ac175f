//! Both puzzles solved in the plainest way, sharing nothing with the product.

use std::collections::HashMap;

pub fn text(board: &[u8], width: usize) -> String {
    let row = |row: &[u8]| row.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
    board.chunks(width).map(row).collect::<Vec<_>>().join("/")
}

pub fn cells(text: &str) -> Vec<u8> {
    text.split([' ', '/']).map(|cell| cell.parse().unwrap()).collect()
}

pub fn blank_last(cells: usize) -> Vec<u8> {
    (1..cells).map(|tile| tile as u8).chain([0]).collect()
}

pub fn slide(board: &[u8], width: usize, letter: char) -> Option<Vec<u8>> {
    let blank = board.iter().position(|&tile| tile == 0)?;
    let next = match letter {
        'u' if blank >= width => blank - width,
        'd' if blank + width < board.len() => blank + width,
        'l' if blank % width > 0 => blank - 1,
        'r' if blank % width < width - 1 => blank + 1,
        _ => return None,
    };
    let mut board = board.to_vec();
    board.swap(blank, next);
    Some(board)
}

pub fn replay(board: &[u8], width: usize, moves: &str) -> Option<Vec<u8>> {
    moves.chars().try_fold(board.to_vec(), |board, letter| slide(&board, width, letter))
}

/// Every permutation of `0..cells`.
pub fn every_board(cells: u8) -> Vec<Vec<u8>> {
    (0..cells).fold(vec![vec![]], |boards, tile| {
        let insert = |board: Vec<u8>| (0..=board.len()).map(move |at| [&board[..at], &[tile], &board[at..]].concat());
        boards.into_iter().flat_map(insert).collect()
    })
}

/// A breadth-first search from a goal.
pub struct Slides {
    width: usize,
    /// Each board's distance and number of shortest solutions.
    pub reached: HashMap<Vec<u8>, (usize, u64)>,
    pub last_layer: Vec<Vec<u8>>,
}

impl Slides {
    pub fn search(goal: &[u8], width: usize, depth: usize) -> Slides {
        let (mut reached, mut layer) = (HashMap::from([(goal.to_vec(), (0, 1))]), vec![goal.to_vec()]);
        for distance in 1..=depth {
            let mut next = Vec::new();
            for board in &layer {
                let ways = reached[board].1;
                for child in "udlr".chars().filter_map(|letter| slide(board, width, letter)) {
                    let entry = reached.entry(child.clone()).or_insert_with(|| {
                        next.push(child);
                        (distance, 0)
                    });
                    entry.1 += if entry.0 == distance { ways } else { 0 };
                }
            }
            if next.is_empty() {
                break;
            }
            layer = next;
        }
        Slides { width, reached, last_layer: layer }
    }

    pub fn distance(&self, board: &[u8]) -> Option<usize> {
        self.reached.get(board).map(|entry| entry.0)
    }

    pub fn next(&self, board: &[u8], order: &str) -> String {
        let closer = self.distance(board).and_then(|distance| distance.checked_sub(1));
        let leads_closer = |&letter: &char| {
            slide(board, self.width, letter).is_some_and(|next| closer.is_some() && self.distance(&next) == closer)
        };
        order.chars().filter(leads_closer).collect()
    }

    /// The fields `status,distance,moves,next,count`.
    pub fn record(&self, board: &[u8], order: &str) -> String {
        let Some(&(distance, count)) = self.reached.get(board) else { return "unsolvable\t\t\t\t\n".into() };
        let (mut moves, mut at) = (String::new(), board.to_vec());
        while let Some(letter) = self.next(&at, order).chars().next() {
            moves.push(letter);
            at = slide(&at, self.width, letter).unwrap();
        }
        format!("solvable\t{distance}\t{moves}\t{}\t{count}\n", self.next(board, order))
    }
}

/// Four colour letters, then `0` or `1`.
pub type Tile = [u8; 5];
pub const SHIFTS: [&str; 12] = ["L1", "R1", "D1", "U1", "L2", "R2", "D2", "U2", "L3", "R3", "D3", "U3"];

pub fn shift<T: Copy>(tiles: [T; 9], name: &str, is_fixed: impl Fn(T) -> bool) -> Option<[T; 9]> {
    let (way, line) = (name.as_bytes()[0], usize::from(name.as_bytes()[1] - b'1'));
    let cells = [0, 1, 2].map(|i| if b"LR".contains(&way) { 3 * line + i } else { 3 * i + line });
    let mut shifted = tiles;
    for i in 0..3 {
        shifted[cells[i]] = tiles[cells[(i + if b"LU".contains(&way) { 1 } else { 2 }) % 3]];
    }
    cells.iter().all(|&cell| !is_fixed(tiles[cell])).then_some(shifted)
}

pub fn colours_connect(tiles: &[Tile; 9]) -> bool {
    let mut group: [usize; 36] = std::array::from_fn(|triangle| triangle);
    let colour = |triangle: usize| tiles[triangle / 4][triangle % 4];
    let root = |group: &[usize; 36], mut at: usize| loop {
        if group[at] == at {
            break at;
        }
        at = group[at];
    };
    for cell in 0..9 {
        let [up, down, left, right] = [0, 1, 2, 3].map(|side| 4 * cell + side);
        let across = [(cell % 3 < 2).then_some((right, left + 4)), (cell < 6).then_some((down, up + 12))];
        for (a, b) in
            [(up, left), (up, right), (down, left), (down, right)].into_iter().chain(across.into_iter().flatten())
        {
            if colour(a) == colour(b) {
                group[root(&group, a)] = root(&group, b);
            }
        }
    }
    b"RGBO".iter().all(|&wanted| {
        (0..36).filter(|&triangle| group[triangle] == triangle && colour(triangle) == wanted).count() <= 1
    })
}

/// The fields `status,distance,moves,next,count`, by a search forwards from the board.
pub fn shift_record(tiles: [Tile; 9], is_solved: impl Fn(&[Tile; 9]) -> bool) -> String {
    // Each arrangement has its first path, a bit for each first move of its shortest paths, and their number.
    let start: [u8; 9] = std::array::from_fn(|tile| tile as u8);
    let mut layer = vec![(start, Vec::<u8>::new(), 0u16, 1u64)];
    let mut places = HashMap::from([(start, (0, 0))]);
    for distance in 0.. {
        let solved: Vec<_> =
            layer.iter().filter(|entry| is_solved(&entry.0.map(|tile| tiles[usize::from(tile)]))).collect();
        if let Some(first) = solved.first() {
            let moves: Vec<_> = first.1.iter().map(|&step| SHIFTS[usize::from(step)]).collect();
            let next: Vec<_> = (0..12)
                .filter(|step| solved.iter().any(|entry| entry.2 >> step & 1 == 1))
                .map(|step| SHIFTS[step])
                .collect();
            let count: u64 = solved.iter().map(|entry| entry.3).sum();
            return format!("solvable\t{distance}\t{}\t{}\t{count}\n", moves.join(" "), next.join(" "));
        }
        let mut next = Vec::new();
        for (arrangement, path, firsts, ways) in &layer {
            for (step, name) in SHIFTS.iter().enumerate() {
                let Some(child) = shift(*arrangement, name, |tile| tiles[usize::from(tile)][4] == b'1') else {
                    continue;
                };
                let &mut (depth, place) = places.entry(child).or_insert_with(|| {
                    next.push((child, [&path[..], &[step as u8]].concat(), 0, 0));
                    (distance + 1, next.len() - 1)
                });
                if depth == distance + 1 {
                    next[place].2 |= if distance == 0 { 1 << step } else { *firsts };
                    next[place].3 += ways;
                }
            }
        }
        if next.is_empty() {
            break;
        }
        layer = next;
    }
    "unsolvable\t\t\t\t\n".into()
}
