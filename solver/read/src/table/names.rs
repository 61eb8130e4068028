//! What the name of a row or column says about it.

use std::collections::BTreeMap;

/// How the months start in English and in its neighbours, so that `Dez` is not taken for a total.
const MONTHS: [&str; 35] = [
    "jan", "jän", "ene", "gen", "feb", "fev", "fév", "mar", "mär", "mrz", "mrt", "apr", "abr",
    "avr", "may", "mai", "mag", "jun", "jui", "giu", "jul", "lug", "aug", "ago", "aoû", "sep",
    "set", "oct", "okt", "ott", "nov", "dec", "dez", "dic", "déc",
];
const WEEKDAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const SUMMARIES: [&str; 22] = [
    "total",
    "totals",
    "subtotal",
    "sum",
    "mean",
    "average",
    "avg",
    "median",
    "annual",
    "overall",
    "gesamt",
    "insgesamt",
    "summe",
    "totale",
    "totaal",
    "moyenne",
    "합계",
    "소계",
    "평균",
    "合計",
    "合计",
    "平均",
];

/// How many months, weekdays and numbers a name has in it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Pattern {
    months: usize,
    weekdays: usize,
    numbers: usize,
}

impl Pattern {
    fn of(name: &str) -> Self {
        let starting = |starts: &[&str]| {
            words(name).filter(|word| starts.iter().any(|start| word.starts_with(start))).count()
        };
        let numbers = name.split(|sign: char| !sign.is_ascii_digit() && !".,".contains(sign));
        let numbers = numbers.filter(|part| part.contains(|sign: char| sign.is_ascii_digit()));
        Self { months: starting(&MONTHS), weekdays: starting(&WEEKDAYS), numbers: numbers.count() }
    }
}

fn words(name: &str) -> impl Iterator<Item = String> {
    name.split(|sign: char| !sign.is_alphabetic()).map(str::to_lowercase)
}

/// Whether most of the `others` are months, weekdays or one pattern with numbers in it, and `name`
/// is not. `Annual` stands out among months, and so do `Mean` and `1991-2020` among years. An open
/// class, as `85+` is after `80-84`, does not.
pub(super) fn stands_out(name: &str, others: &[&str]) -> bool {
    let mut counts = BTreeMap::new();
    for other in others {
        *counts.entry(Pattern::of(other)).or_insert(0) += 1;
    }
    let is_usual = |&(_, count): &(Pattern, usize)| count > 1 && 2 * count > others.len();
    let Some((usual, _)) = counts.into_iter().find(is_usual) else { return false };
    let own = Pattern::of(name);
    (usual.months > 0 && own.months != usual.months)
        || (usual.weekdays > 0 && own.weekdays != usual.weekdays)
        || (usual.numbers > 0 && !(1..=usual.numbers).contains(&own.numbers))
}

/// What is odd about `name` wherever its line stands: that it is like `North Total` or is empty,
/// though few of the `others` are.
pub(super) fn oddity(name: &str, others: &[&str]) -> Option<&'static str> {
    let is_summary = |name: &str| words(name).any(|word| SUMMARIES.contains(&word.as_str()));
    let count = |test: &dyn Fn(&str) -> bool| others.iter().filter(|other| test(other)).count();
    if is_summary(name) && 2 * count(&is_summary) <= others.len() {
        Some("is named like a total or a mean")
    } else if name.is_empty() && 4 * count(&str::is_empty) < others.len() {
        Some("has no name, unlike the others")
    } else {
        None
    }
}
