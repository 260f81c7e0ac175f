//! The order in which a person would list the values of a column or a field.

use std::cmp::Ordering;

/// Numbers come first, by their values. In other text each run of digits counts as a number, so `m2` is before `m10`.
pub(in crate::batch) fn natural(one: &str, other: &str) -> Ordering {
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
    let order = match (number(one), number(other)) {
        (Some(one), Some(other)) => one.total_cmp(&other),
        (Some(_), None) => Ordering::Less,
        (None, Some(_)) => Ordering::Greater,
        (None, None) => runs(one).cmp(runs(other)),
    };
    order.then(one.cmp(other))
}

/// Sort keys for a text's runs of digits and of other characters. Of two numbers without leading zeros, the shorter is
/// the smaller.
fn runs(text: &str) -> impl Iterator<Item = (bool, usize, Vec<u8>)> {
    text.as_bytes().chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()).map(|run| {
        if run[0].is_ascii_digit() {
            let digits: Vec<_> = run.iter().copied().skip_while(|&digit| digit == b'0').collect();
            (false, digits.len(), digits)
        } else {
            (true, 0, run.to_ascii_lowercase())
        }
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn values_sort_as_a_person_would_list_them() {
        let sorted = ["-3", "0.25", "0.5", "2", "10", "3x3", "10x10", "alpha", "Beta", "m2", "m010", "m10", "m10b"];
        let mut values = sorted;
        values.reverse();
        values.sort_by(|one, other| super::natural(one, other));
        assert_eq!(values, sorted);
    }
}
