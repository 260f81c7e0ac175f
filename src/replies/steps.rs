//! Goes through a reply's lines, and joins those that are the steps of one answer.
//!
//! Numbers show whether a step goes on with the last or starts again. Without them, only the look of what stands
//! between the steps can. Where it could be either, the candidate is spoilt, so that none is a fragment.

use super::{
    candidate::{Candidate, Rank},
    form::{Answer, Form, Forms},
    labels::{Label, heads_an_aside},
    lines::{Line, Role, Wrapping},
    marks::MarkKind,
};
use crate::{
    Direction,
    notation::answer::vocabulary::{directions_in, has_any, has_move, is_continuation, starts_as_a_move, words_of},
};

/// A last step that says one of these words is no move.
const ENDINGS: [&str; 6] = ["done", "solved", "goal", "finished", "complete", "completed"];

/// The steps of one answer so far.
struct List {
    /// Each step, with the place of its line.
    steps: Vec<(usize, Candidate)>,
    label: Option<Label>,
    /// The wrapping and the number of the last step.
    wrapping: Wrapping,
    number: Option<usize>,
    is_spoilt: bool,
}

/// How a line of moves stands to the list before it.
#[derive(PartialEq, Eq)]
enum Link {
    GoesOn,
    StartsAgain,
    Unclear,
}

struct Gathering<'a, 'f> {
    forms: &'a mut Forms<'f>,
    lines: &'a [Line],
    /// The candidates so far, each with the place of its last line.
    candidates: Vec<(usize, Candidate)>,
    list: Option<List>,
    /// The latest successive lines of prose with equally many words and one direction each: their places and directions.
    trail: Vec<(usize, Direction)>,
    /// A label that has had no moves yet, while nothing has come between but boards and headings.
    open_label: Option<Label>,
    /// The rank of an `answer:` that no candidate has followed.
    unanswered: Option<Rank>,
}

impl Forms<'_> {
    /// All the candidates in a plain text, in the order in which they end.
    pub fn candidates(&mut self, text: &str) -> Vec<Candidate> {
        let lines = &self.lines(text);
        let mut gathering = Gathering {
            forms: self,
            lines,
            candidates: Vec::new(),
            list: None,
            trail: Vec::new(),
            open_label: None,
            unanswered: None,
        };
        for (place, line) in lines.iter().enumerate() {
            match &line.role {
                Role::Empty | Role::Picture(_) => {}
                Role::Prose { is_heading } => gathering.add_prose(place, *is_heading),
                Role::Moves { moves, wrapping } => gathering.add_moves(place, moves.clone(), *wrapping),
                Role::Marked(candidates) => gathering.add_whole(place, candidates.clone()),
            }
        }
        gathering.close_list(lines.len());
        gathering.close_trail();
        let Gathering { mut candidates, unanswered, .. } = gathering;
        candidates.sort_by_cached_key(|&(place, _)| place);
        candidates.into_iter().map(|(_, candidate)| candidate).chain(unanswered.map(Candidate::spoilt)).collect()
    }
}

impl Gathering<'_, '_> {
    fn add_prose(&mut self, place: usize, is_heading: bool) {
        let line = &self.lines[place];
        let prose = self.forms.prose(&line.text);
        let above = self.lines[..place].iter().rposition(Line::has_words);
        let last_step = self.list.as_ref().and_then(|list| list.steps.last());
        let follows_moves = last_step.into_iter().chain(self.candidates.last()).any(|&(at, _)| Some(at) == above);
        let goes_on = words_of(&line.text).next().is_some_and(|first| is_continuation(&first));
        let has_unread_move = || prose.candidates.is_empty() && has_move(&line.text, false);
        if follows_moves && goes_on && has_unread_move() {
            self.candidates.push((place, Candidate::spoilt(Rank::Mentioned)));
        }
        if prose.candidates.iter().all(|found| found.rank == Rank::Mentioned && is_one_step(found))
            && let [direction] = directions_in(&line.text)[..]
        {
            self.add_to_trail(place, direction);
        }
        self.add_whole(place, prose.candidates);
        let cancels_label = !is_heading && line.marker.number.is_none();
        self.open_label = prose.open_label.or(self.open_label.filter(|_| !cancels_label));
        let Some(label) = prose.open_label else { return };
        if label.insists {
            self.unanswered = Some(label.rank);
        }
        let drawn = self.lines[place + 1..].iter().take_while(|line| !line.has_words());
        let drawing = drawn.map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
        if let Some(boards) = self.forms.read(&drawing).filter(|answer| answer.form == Form::Boards) {
            self.add_whole(place, vec![Candidate { answer: Some(boards), rank: label.rank.max(Rank::SetApart) }]);
        }
    }

    fn add_to_trail(&mut self, place: usize, direction: Direction) {
        let length = |place: usize| words_of(&self.lines[place].text).count();
        let is_next = |last: usize| self.lines[..place].iter().rposition(Line::has_words) == Some(last);
        if !self.trail.last().is_some_and(|&(last, _)| is_next(last) && length(last) == length(place)) {
            self.close_trail();
        }
        self.trail.push((place, direction));
    }

    /// A trail of three lines or more may be steps in unknown words. It is a mention, unless it has no direction
    /// twice, or gives the directions of the tiles that a recent candidate moves.
    fn close_trail(&mut self) {
        let trail = std::mem::take(&mut self.trail);
        let [_, _, .., (place, _)] = trail[..] else { return };
        let mut mention = |turn: fn(Direction) -> Direction| {
            let words: Vec<_> = trail.iter().map(|&(_, direction)| turn(direction).word()).collect();
            Candidate { answer: self.forms.read(&words.join(" ")), rank: Rank::Mentioned }
        };
        let (as_written, opposite) = (mention(|direction| direction), mention(Direction::opposite));
        let is_by_tile = self.candidates.iter().rev().take(8).any(|(_, other)| other.has_the_moves_of(&opposite));
        let is_options = as_written.answer.as_ref().is_some_and(Answer::has_distinct_steps);
        if !is_by_tile && !is_options {
            self.candidates.push((place, as_written));
        }
    }

    /// Adds candidates that are no steps. Steps may go on past those that are only mentioned.
    fn add_whole(&mut self, place: usize, candidates: Vec<Candidate>) {
        for mut candidate in candidates {
            if candidate.rank != Rank::Mentioned {
                self.close_list(place);
                let label = self.open_label.take().filter(|label| !label.is_for_options);
                candidate.rank = candidate.rank.min(label.map_or(Rank::Mentioned, |label| label.rank));
                self.unanswered = None;
            }
            self.candidates.push((place, candidate));
        }
    }

    fn add_moves(&mut self, place: usize, mut moves: Candidate, wrapping: Wrapping) {
        let label = self.open_label.take();
        let follows_a_step = self.list.is_some() && self.nearest_words_above(place).is_some_and(is_moves);
        if label.is_none_or(|label| label.rank == Rank::Mentioned) && self.may_be_a_cut_off_row(place) {
            if follows_a_step {
                return;
            }
            moves.rank = Rank::Mentioned;
        }
        let form = moves.form();
        let is_count = matches!(form, Some(Form::Number(_))) && label.is_some_and(|label| label.is_for_a_count);
        // The boards before and after a step only show it.
        let shows_a_step = form == Some(Form::Boards) && follows_a_step && label.is_none();
        if is_count || shows_a_step {
            return;
        }
        self.unanswered = None;
        let number = self.number_of(place, &moves);
        let link = self
            .list
            .as_ref()
            .map_or(Link::StartsAgain, |list| self.link(list, place, &moves, wrapping, number, label));
        if link == Link::StartsAgain {
            self.close_list(place);
            let is_bare = label.is_none() && wrapping == Wrapping::Bare;
            let is_spoilt = is_bare && self.lacks_its_start(place, &moves, number);
            self.list = Some(List { steps: Vec::new(), label, wrapping, number, is_spoilt });
        }
        let list = self.list.as_mut().expect("there is one to go on with, or a new one");
        list.is_spoilt |= link == Link::Unclear;
        list.number = number;
        list.steps.push((place, moves));
    }

    /// Whether the prose just above ends in other moves, which these may go on with.
    fn may_go_on_from_prose(&self, place: usize, moves: &Candidate) -> bool {
        let Some((above, before)) = self.candidates.last().filter(|(at, _)| at + 1 == place) else { return false };
        let above = &self.lines[*above];
        let is_unfinished = matches!(above.role, Role::Prose { .. }) && !above.text.ends_with(['.', '!', ':']);
        let ends_in_its_moves =
            before.answer.as_ref().is_none_or(|answer| words_of(&answer.text).last() == words_of(&above.text).last());
        let is_unlisted = self.lines[place].marker == Default::default();
        let is_said_again = before.has_the_moves_of(moves) && !is_one_step(moves);
        let may_be_count = is_lone_number(moves) != is_lone_number(before);
        let could_be_joined = is_unfinished && ends_in_its_moves && is_unlisted;
        could_be_joined && !is_said_again && !may_be_count
    }

    /// The number of the step on this line. It may stand on a line above its move. Above several moves, a heading may
    /// as well number the stages of an argument, so it must say that it is a part of the answer, or nothing more.
    fn number_of(&self, place: usize, moves: &Candidate) -> Option<usize> {
        let mut above = self.lines[..place].iter().rev().take_while(|line| !is_moves(line));
        let heading = if is_one_step(moves) {
            above.find(|line| line.marker.number.is_some())
        } else {
            above.find(|line| line.has_words()).filter(|line| line.marker.names_a_part || line.text.is_empty())
        };
        self.lines[place].marker.number.or(heading.and_then(|line| line.marker.number))
    }

    fn link(
        &self,
        list: &List,
        place: usize,
        moves: &Candidate,
        wrapping: Wrapping,
        number: Option<usize>,
        label: Option<Label>,
    ) -> Link {
        let (last_place, last) = list.steps.last().expect("a list has a step");
        let gap = &self.lines[last_place + 1..place];
        let is_whole = |candidate: &Candidate| matches!(candidate.form(), Some(Form::NoSolution | Form::Boards));
        let heads_an_answer = label.is_some_and(|label| !label.is_for_a_step && label.rank != Rank::Mentioned);
        let insists = label.is_some_and(|label| label.insists);
        match (list.number, number) {
            _ if is_whole(last) || is_whole(moves) || insists => return Link::StartsAgain,
            (Some(before), Some(number)) if number == before + 1 => return Link::GoesOn,
            // Markdown lets every item be number 1.
            (Some(1), Some(1)) if gap.is_empty() => return Link::GoesOn,
            (_, Some(0 | 1)) | (None, Some(_)) => return Link::StartsAgain,
            _ if heads_an_answer || wrapping != list.wrapping => return Link::StartsAgain,
            (Some(_), Some(_)) => return Link::Unclear,
            (Some(_), None) if moves.form() == Some(Form::Moves(1)) => return Link::Unclear,
            (Some(_), None) => return Link::StartsAgain,
            (None, None) => {}
        }
        let has_bullets = self.lines[*last_place].marker.has_bullet && self.lines[place].marker.has_bullet;
        let may_be_count = is_lone_number(last) != is_lone_number(moves) && !has_bullets;
        let is_wordless = !gap.iter().any(Line::has_words);
        let is_adjacent = gap.is_empty() || (has_bullets && is_wordless);
        let has_only_boards = is_wordless && gap.iter().any(is_picture);
        let are_single_steps = is_one_step(last) && is_one_step(moves);
        let is_next_line = is_adjacent && wrapping != Wrapping::Mark(MarkKind::Fence);
        if may_be_count {
            Link::StartsAgain
        } else if are_single_steps || is_next_line {
            Link::GoesOn
        } else if has_only_boards {
            Link::Unclear
        } else {
            Link::StartsAgain
        }
    }

    fn lacks_its_start(&self, place: usize, moves: &Candidate, number: Option<usize>) -> bool {
        let is_in_its_list =
            |above: &Line| is_unread_step(above) || above.marker.has_bullet && self.lines[place].marker.has_bullet;
        match number {
            Some(number) => number > 1,
            None if self.may_go_on_from_prose(place, moves) => true,
            None => is_one_step(moves) && self.nearest_words_above(place).is_some_and(is_in_its_list),
        }
    }

    /// Makes a candidate of the list, which nothing from the line `end` on belongs to.
    fn close_list(&mut self, end: usize) {
        let Some(list) = self.list.take() else { return };
        let (last_place, _) = list.steps[list.steps.len() - 1];
        let texts: Option<Vec<_>> =
            list.steps.iter().map(|(_, step)| Some(step.answer.as_ref()?.text.as_str())).collect();
        let is_in_order = list.number.is_some() || self.is_regular(&list);
        let is_sound = is_in_order && !list.is_spoilt && !self.has_unread_step(&list, end);
        let answer = match list.steps.len() {
            _ if !is_sound => None,
            1 => list.steps[0].1.answer.clone(),
            _ => texts.and_then(|texts| self.forms.read(&texts.join("\n"))),
        };
        let is_options = answer.as_ref().is_some_and(|answer| match list.label {
            _ if answer.length() < 2 => false,
            Some(label) => label.lists_options(answer),
            None => answer.lists_all_directions(),
        });
        if !is_options {
            let rank = self.rank_of(&list, answer.as_ref());
            self.candidates.push((last_place, Candidate { answer, rank }));
        }
    }

    fn rank_of(&self, list: &List, answer: Option<&Answer>) -> Rank {
        let (first_place, first) = &list.steps[0];
        let is_one_line = list.steps.len() == 1;
        let is_aside = if is_one_line {
            let above = self.nearest_words_above(*first_place);
            !is_one_step(first) && above.is_some_and(|above| heads_an_aside(&above.text))
        } else {
            // As in `- Up: 5 to go` and `- Right: 7 to go`.
            let is_weighed = |line: &Line| line.marker.has_bullet && line.text.contains([':', '|']);
            let are_all_weighed = list.steps.iter().all(|&(place, _)| is_weighed(&self.lines[place]));
            are_all_weighed && answer.is_some_and(Answer::has_distinct_steps)
        };
        let own_rank = if is_one_line { first.rank } else { Rank::SetApart };
        match list.label.filter(|label| is_one_line || !label.is_for_a_step) {
            Some(label) if own_rank == Rank::SetApart => label.rank,
            Some(label) => label.rank.min(own_rank),
            None if is_aside && own_rank == Rank::SetApart => Rank::Mentioned,
            None => own_rank,
        }
    }

    /// Whether unnumbered steps are all set out alike, so that no words between two of them can have withdrawn any.
    fn is_regular(&self, list: &List) -> bool {
        let gaps: Vec<_> = list.steps.windows(2).map(|pair| &self.lines[pair[0].0 + 1..pair[1].0]).collect();
        let wordy_lines = |gap: &[Line]| gap.iter().filter(|line| line.has_words()).count();
        let Some(usual) = gaps.first().map(|gap| wordy_lines(gap)) else { return true };
        let heading = |&(place, _): &(usize, Candidate)| self.nearest_words_above(place).map(|line| &line.text);
        let repeats_a_heading = list.steps.iter().all(|step| heading(step) == heading(&list.steps[0]));
        let is_set_out = |gap: &&[Line]| {
            gap.iter().any(is_picture) || !gap.iter().any(|line| matches!(line.role, Role::Prose { is_heading: false }))
        };
        // Two moves under two headings may be a draft and its correction.
        let has_a_pattern = gaps.len() > 1 && gaps.iter().all(is_set_out);
        let is_alike = |gap: &&[Line]| wordy_lines(gap) == usual && !gap.iter().any(is_unread_step);
        let mut undrawn = gaps.iter().filter(|gap| !gap.iter().any(is_picture)).map(|gap| gap.len());
        let is_evenly_spaced = undrawn.next().is_none_or(|first| undrawn.all(|lines| lines == first));
        let has_harmless_words = usual == 0 || repeats_a_heading || has_a_pattern;
        gaps.iter().all(is_alike) && is_evenly_spaced && has_harmless_words
    }

    /// Whether the lines below a list go on with a step that could not be read.
    fn has_unread_step(&self, list: &List, end: usize) -> bool {
        let (last_place, last) = &list.steps[list.steps.len() - 1];
        let below = &self.lines[last_place + 1..end];
        let is_no_ending = |line: &Line| !has_any(&line.text, &ENDINGS) || has_move(&line.text, false);
        if let Some(number) = list.number {
            let next = below.iter().find(|line| line.marker.number.is_some());
            return next.is_some_and(|line| line.marker.number == Some(number + 1) && is_no_ending(line));
        }
        let Some(next) = below.iter().find(|line| line.has_words()) else { return false };
        let is_next_bullet = self.lines[*last_place].marker.has_bullet && below[0].marker.has_bullet;
        let is_next_step = is_unread_step(next) && is_one_step(last);
        (is_next_step || is_next_bullet) && is_no_ending(next)
    }

    /// Whether the reply ends in a line of cells that is no longer than some line of a board that it has drawn.
    fn may_be_a_cut_off_row(&self, place: usize) -> bool {
        let is_last = self.lines[place + 1..].iter().all(|line| matches!(line.role, Role::Empty));
        if !is_last || self.lines[place].marker.number.is_some() {
            return false;
        }
        let Some(cells @ 1..) = self.forms.cells_on(&self.lines[place].text) else { return false };
        let is_bare_tile =
            |(at, step): &(usize, Candidate)| is_lone_number(step) && self.lines[*at].marker.number.is_none();
        let is_next_tile = cells == 1 && self.list.as_ref().is_some_and(|list| list.steps.iter().all(is_bare_tile));
        !is_next_tile && self.lines.iter().any(|line| matches!(line.role, Role::Picture(drawn) if drawn >= cells))
    }

    fn nearest_words_above(&self, place: usize) -> Option<&Line> {
        self.lines[..place].iter().rfind(|line| line.has_words())
    }
}

fn is_moves(line: &Line) -> bool {
    matches!(line.role, Role::Moves { .. })
}

fn is_picture(line: &Line) -> bool {
    matches!(line.role, Role::Picture(_))
}

/// Whether a candidate is one move. A step that cannot be read is taken to be one.
fn is_one_step(candidate: &Candidate) -> bool {
    candidate.form().is_none_or(Form::is_one_step)
}

fn is_lone_number(candidate: &Candidate) -> bool {
    matches!(candidate.form(), Some(Form::Number(_)))
}

/// Whether a line is prose that starts as a step does, and has a move.
fn is_unread_step(line: &Line) -> bool {
    let starts_as_a_step =
        words_of(&line.text).next().is_some_and(|first| starts_as_a_move(&first) || is_continuation(&first));
    matches!(line.role, Role::Prose { .. }) && starts_as_a_step && has_move(&line.text, false)
}
