//! Gathers a reply's lines into answers, and picks the final one.
//!
//! An answer is a run of lines of moves. What stands between two such lines shows whether the second goes on with the
//! first, as steps do between boards, or starts again, as after a draft. Where it could be either, the answer is
//! *spoilt*: if it is the final one, the reply is unreadable. So no reply is graded on a fragment.

use super::{
    form::{Form, Forms},
    lines::{Kind, Line, Standing},
    markup,
    named::direction_of,
    sentence::{has_any, has_continuation, has_move, words_of},
};
use crate::puzzle::{metric::Metric, replay::Play};

/// Words that give up what came before them.
const REJECTIONS: [&str; 6] = ["wrong", "incorrect", "fails", "failed", "mistake", "oops"];
/// Words that lead to another try.
const RETRIES: [&str; 12] = [
    "attempt",
    "try",
    "draft",
    "wait",
    "actually",
    "again",
    "instead",
    "better",
    "revised",
    "corrected",
    "correction",
    "shorter",
];
/// Words that head a whole answer.
const WHOLES: [&str; 5] = ["final", "summary", "or", "option", "alternatively"];
const DOUBTS: [&str; 8] = ["no", "not", "doesn't", "didn't", "isn't", "illegal", "invalid", "hmm"];
/// Words that head one part of an answer.
const PARTS: [&str; 6] = ["step", "phase", "part", "stage", "row", "column"];
/// Words that put a fence after another in one answer.
const SEQUELS: [&str; 6] = ["now", "rest", "remaining", "continue", "continuing", "finish"];
/// A last step that says one of these is no move.
const ENDINGS: [&str; 6] = ["done", "solved", "goal", "finished", "complete", "completed"];

struct Answer {
    /// Each line's moves, on a line.
    text: String,
    steps: usize,
    standing: Standing,
    is_spoilt: bool,
    /// The place of its last line, and what that had.
    last: usize,
    form: Form,
    /// The number of its last step, if they are numbered.
    number: Option<usize>,
}

impl Answer {
    fn spoilt(last: usize) -> Answer {
        let standing = Standing::Marked;
        Answer { text: String::new(), steps: 0, standing, is_spoilt: true, last, form: Form::NoSolution, number: None }
    }
}

/// How a line of moves stands to the answer before it.
#[derive(PartialEq, Eq)]
enum Link {
    GoesOn,
    StartsAgain,
    Unclear,
}

impl Forms<'_> {
    /// The moves of the last answer that is marked, or failing that of the last one. The text is plain.
    pub fn final_answer(&mut self, text: &str) -> Option<String> {
        let lines = self.lines(text);
        let mut answers = self.gather(&lines);
        // A lone number may be the length of the answer.
        let lengths: std::collections::HashSet<_> = answers.iter().map(|answer| answer.steps).collect();
        answers.retain(
            |answer| !matches!(answer.form, Form::Number(count @ 2..) if answer.steps == 1 && lengths.contains(&count)),
        );
        let several = answers.len() > 1;
        let place = (0..answers.len()).max_by_key(|&place| answers[place].standing)?;
        let later = answers.split_off(place + 1);
        let last = answers.pop()?;
        if self.may_be_withdrawn(&last, &later, &lines) {
            return None;
        }
        // After other moves, `the answer is right` may be praise or a correction.
        let may_be_praise = several && last.text == "right" && lines[last.last].text.contains(" is right");
        (!last.is_spoilt && !may_be_praise).then_some(last.text)
    }

    /// Whether an answer may be a draft: it is doubted, and other moves follow that have no mark or cannot be read.
    fn may_be_withdrawn(&mut self, answer: &Answer, later: &[Answer], lines: &[Line]) -> bool {
        let mut from_rejection = lines[answer.last + 1..].iter().skip_while(|line| !has_any(&line.text, &REJECTIONS));
        if from_rejection.any(|line| matches!(line.kind, Kind::Prose | Kind::Unclear) && has_move(&line.text, false)) {
            return true;
        }
        let Some(rival) = later.iter().rfind(|rival| rival.standing > Standing::Doubtful) else { return false };
        let has_doubt =
            |line: &Line| [&REJECTIONS[..], &RETRIES, &DOUBTS].iter().any(|words| has_any(&line.text, words));
        lines[answer.last..rival.last].iter().any(has_doubt)
            && (rival.is_spoilt || self.played(&rival.text) != self.played(&answer.text))
    }

    /// The same for the same moves, however they are written.
    fn played(&mut self, moves: &str) -> Option<Play> {
        let reply = self.reader.read(moves.as_bytes(), self.parsed, self.notation);
        Play::of(&self.parsed.board, reply, Metric::Single)
    }

    fn gather(&mut self, lines: &[Line]) -> Vec<Answer> {
        let mut answers: Vec<Answer> = Vec::new();
        // The last label that has had no moves yet, while nothing has come between but boards and headings.
        let mut label = None;
        for (place, line) in lines.iter().enumerate() {
            match &line.kind {
                Kind::Spoilt => answers.push(Answer::spoilt(place)),
                Kind::Labelled { moves, form, standing } => {
                    // As in `Step 2 moves: …`.
                    let is_later_step = line.number.is_some_and(|number| number > 1)
                        && answers.last().is_some_and(|before| {
                            lines[before.last].number.is_some() && before.standing == Standing::Marked
                        })
                        && !has_any(&line.text, &["answer", "solution"]);
                    answers.push(Answer { is_spoilt: is_later_step, ..started(moves, *form, place, *standing) });
                    label = None;
                }
                &Kind::Label { insists } => {
                    let boards = self.boards_below(lines, place);
                    answers.extend(boards.or(insists.then(|| Answer::spoilt(place))));
                    label = Some(place);
                }
                Kind::Moves { moves, form } if !is_count(lines, place, *form, answers.last()) => {
                    add_moves(&mut answers, lines, place, (moves, *form), label.take().is_some());
                }
                Kind::Prose if line.number.is_none() => label = None,
                _ => {}
            }
        }
        let next_starts: Vec<_> = answers.iter().skip(1).map(|next| next.last).chain([lines.len()]).collect();
        for (answer, end) in answers.iter_mut().zip(next_starts) {
            answer.is_spoilt |= has_unread_step(answer, lines[answer.last].has_bullet, &lines[answer.last + 1..end]);
        }
        answers
    }

    /// A label's answer, if that is the boards drawn below it.
    fn boards_below(&mut self, lines: &[Line], label: usize) -> Option<Answer> {
        let drawn = lines[label + 1..].iter().take_while(|line| matches!(line.kind, Kind::Picture(_) | Kind::Empty));
        let text = drawn.map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
        (self.of(&text)? == Form::Boards).then(|| started(&text, Form::Boards, label, Standing::Marked))
    }
}

fn started(moves: &str, form: Form, place: usize, standing: Standing) -> Answer {
    let text = without_ending(moves, form).into();
    Answer { text, steps: form.steps(), standing, is_spoilt: false, last: place, form, number: None }
}

fn without_ending(moves: &str, form: Form) -> &str {
    // In a board, a last stop is the blank.
    if form == Form::Boards { moves } else { &moves[..markup::without_ending(moves.as_bytes()).len()] }
}

/// Whether a line is a lone number above or below moves that are written in another way.
fn is_count(lines: &[Line], place: usize, form: Form, before: Option<&Answer>) -> bool {
    let Form::Number(count) = form else { return false };
    let is_listed = lines[place].number.is_some() || lines[place].has_bullet;
    let next = lines[place + 1..].iter().find(|line| line.kind != Kind::Empty).map(|line| &line.kind);
    let is_above = matches!(next, Some(&Kind::Moves { form, .. }) if matches!(form, Form::Moves(_)) || count > 1 && form == Form::Tiles(count));
    let is_below = before.is_some_and(|before| before.last + 1 == place && !before.form.has_tile_numbers());
    !is_listed && (is_above || is_below)
}

fn add_moves(answers: &mut Vec<Answer>, lines: &[Line], place: usize, (moves, form): (&str, Form), is_labelled: bool) {
    let line = &lines[place];
    let gap = &lines[answers.last().map_or(0, |before| before.last + 1)..place];
    // A step's number may stand on a line above its move.
    let number = line.number.or_else(|| gap.iter().rev().find_map(|above| above.number).filter(|_| form.is_one_step()));
    let link = match answers.last() {
        Some(before) if !is_labelled => link(before, lines, place, form, number),
        _ => Link::StartsAgain,
    };
    if link == Link::GoesOn
        && let Some(answer) = answers.last_mut()
    {
        answer.text = format!("{}\n{}", std::mem::take(&mut answer.text), without_ending(moves, form));
        answer.steps += form.steps();
        answer.last = place;
        answer.form = form;
        answer.number = number;
        return;
    }
    let standing = match form {
        _ if is_labelled => Standing::Marked,
        // Boards may be only an illustration, and a number a count.
        Form::Boards => Standing::Doubtful,
        Form::Number(_) if number.is_none() && !line.is_fenced && !answers.is_empty() => Standing::Doubtful,
        _ if line.is_fenced => Standing::Marked,
        _ => Standing::Unmarked,
    };
    let follows_a_step = |above: &Line| above.kind == Kind::Unclear || line.has_bullet && above.has_bullet;
    let lacks_its_start = number.is_some_and(|number| number > 1)
        || number.is_none() && form.is_one_step() && nearest_words(gap.iter().rev()).is_some_and(follows_a_step);
    let mut answer = Answer { number, is_spoilt: lacks_its_start, ..started(moves, form, place, standing) };
    if link == Link::Unclear
        && let Some(before) = answers.pop()
    {
        answer.standing = answer.standing.max(before.standing);
        answer.is_spoilt = true;
    }
    answers.push(answer);
}

/// The first of these lines that is neither empty nor drawn.
fn nearest_words<'a>(mut lines: impl Iterator<Item = &'a Line>) -> Option<&'a Line> {
    lines.find(|line| !matches!(line.kind, Kind::Empty | Kind::Picture(_)))
}

/// For the moves on the line at `place`, which have this form, and this number if they are a numbered step.
fn link(before: &Answer, lines: &[Line], place: usize, form: Form, number: Option<usize>) -> Link {
    let last = &lines[before.last];
    let line = &lines[place];
    let gap = &lines[before.last + 1..place];
    let says = |words: &[&str]| gap.iter().any(|line| has_any(&line.text, words));
    let has = |wanted: fn(&Kind) -> bool| gap.iter().any(|line| wanted(&line.kind));
    let restarts = says(&REJECTIONS) || says(&RETRIES) || says(&WHOLES);
    let are_steps = before.form.is_one_step() && form.is_one_step();
    let is_whole = |form| matches!(form, Form::NoSolution | Form::Boards);
    match (before.number, number) {
        _ if is_whole(before.form) || is_whole(form) => return Link::StartsAgain,
        (Some(before), Some(number)) if number == before + 1 => return Link::GoesOn,
        // Markdown lets every item be number 1.
        (Some(1), Some(1)) if gap.is_empty() => return Link::GoesOn,
        (_, Some(0 | 1)) => return Link::StartsAgain,
        (Some(_), Some(_)) => return Link::Unclear,
        (None, Some(_)) => return Link::StartsAgain,
        (Some(_), None) if form.is_one_step() && !restarts => return Link::Unclear,
        (Some(_), None) => return Link::StartsAgain,
        (None, None) => {}
    }
    let is_labelled = matches!(last.kind, Kind::Labelled { .. });
    let are_fences = last.is_fenced && line.is_fenced;
    let is_left_open = last.text.trim_end().ends_with([',', '>', ';']);
    if gap.is_empty() && (are_steps || !are_fences) {
        let may_repeat_it = is_labelled && !is_left_open && !before.form.is_one_step() && form.is_one_step();
        let is_commented = is_labelled && words_of(&last.text).last() != words_of(&before.text).last();
        let repeats_it = is_labelled && !form.is_one_step() && in_letters(&before.text) == in_letters(&line.text);
        return if may_repeat_it || repeats_it || is_commented { Link::Unclear } else { Link::GoesOn };
    }
    let has_prose = has(|kind| matches!(kind, Kind::Prose | Kind::Unclear));
    let is_continued =
        gap.iter().any(|line| has_continuation(&line.text) && (are_fences || line.text.split(' ').count() <= 4))
            || are_fences && says(&SEQUELS);
    let has_only_boards = has(|kind| matches!(kind, Kind::Picture(_))) && nearest_words(gap.iter()).is_none();
    let is_next_a_step = matches!(lines.get(place + 1), Some(Line { kind: Kind::Moves { .. }, .. }));
    if restarts || is_labelled && !is_continued && !are_steps {
        Link::StartsAgain
    } else if are_steps && !has_prose && (!is_next_a_step || !has(|kind| *kind == Kind::Heading) || says(&PARTS)) {
        Link::GoesOn
    } else if are_steps || is_continued {
        Link::Unclear
    } else if !has_prose && says(&PARTS) {
        Link::GoesOn
    } else if !has_prose && has(|kind| *kind != Kind::Empty) && !line.is_fenced || are_fences && has_only_boards {
        Link::Unclear
    } else {
        Link::StartsAgain
    }
}

fn in_letters(moves: &str) -> String {
    words_of(moves).map(|word| direction_of(&word).map_or(word, |direction| direction.word()[..1].into())).collect()
}

/// Whether the lines `below` an answer go on with a step that could not be read.
fn has_unread_step(answer: &Answer, has_bullets: bool, below: &[Line]) -> bool {
    let next_number = answer.number.map(|number| number + 1);
    let is_unread = |line: &&Line| !has_any(&line.text, &ENDINGS) || has_move(&line.text, false);
    if next_number.is_some() {
        let next = below.iter().find(|line| line.number.is_some());
        return next.filter(|line| line.number == next_number).filter(is_unread).is_some();
    }
    let Some(next) = nearest_words(below.iter()) else { return false };
    let goes_on = next.text.split(' ').next().is_some_and(has_continuation) && has_move(&next.text, false);
    let is_adjacent = below.first().is_some_and(|first| first.kind != Kind::Empty);
    let is_a_step =
        next.kind == Kind::Unclear && answer.form.is_one_step() || has_bullets && next.has_bullet && is_adjacent;
    goes_on || is_a_step && is_unread(&next)
}
