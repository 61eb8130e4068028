//! What the name of a row or column says about it.

use std::collections::BTreeMap;

use crate::text::fields::Field;

/// How the months start in English and in its neighbours, so that `Dez` is not taken for a total.
const MONTHS: [&str; 35] = [
    "jan", "jän", "ene", "gen", "feb", "fev", "fév", "mar", "mär", "mrz", "mrt", "apr", "abr",
    "avr", "may", "mai", "mag", "jun", "jui", "giu", "jul", "lug", "aug", "ago", "aoû", "sep",
    "set", "oct", "okt", "ott", "nov", "dec", "dez", "dic", "déc",
];
const WEEKDAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const SUMMARIES: [&str; 31] = [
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
    "minimum",
    "maximum",
    "variance",
    "std",
    "stdev",
    "sem",
    "lsd",
    "cv",
    "zwischensumme",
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

/// Whole names that are statistics or keys on an outer line, though they may be anything amid the data.
const MARGINS: [&str; 14] = [
    "n",
    "min",
    "max",
    "count",
    "rank",
    "id",
    "code",
    "fips",
    "precision",
    "recall",
    "support",
    "base",
    "unweighted base",
    "points possible",
];

const UNLIKE: &str = "is named unlike the others";

/// How many months, weekdays and numbers a name has in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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

/// The pattern that most of some names have.
fn usual(names: &[&str]) -> Pattern {
    let mut counts = BTreeMap::new();
    for name in names {
        *counts.entry(Pattern::of(name)).or_insert(0) += 1;
    }
    let is_usual = |&(_, count): &(Pattern, usize)| count > 1 && 2 * count > names.len();
    counts.into_iter().find(is_usual).unwrap_or_default().0
}

/// What most names of a table's rows, or of its columns, are like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Naming {
    pattern: Pattern,
    has_few_summaries: bool,
    has_few_margins: bool,
    has_few_empty: bool,
}

impl Naming {
    pub fn of(names: &[&str]) -> Self {
        let count = |test: fn(&str) -> bool| names.iter().filter(|name| test(name)).count();
        Self {
            pattern: usual(names),
            has_few_summaries: 2 * count(is_summary) <= names.len(),
            // `n` is just a letter among other letters.
            has_few_margins: 2 * count(|it| is_margin(it) || is_summary(it) || it.len() == 1)
                < names.len(),
            has_few_empty: 4 * count(str::is_empty) < names.len(),
        }
    }

    /// What is odd about a name wherever its line stands, as `North Total` is, or `Q1` among months.
    pub fn oddity(self, name: &str) -> Option<&'static str> {
        let (usual, own) = (self.pattern, Pattern::of(name));
        if Field::bare(name.as_bytes()).is_total() || (self.has_few_summaries && is_summary(name)) {
            Some("is named like a total or a mean")
        } else if name.is_empty() {
            self.has_few_empty.then_some("has no name, unlike the others")
        } else {
            let differs = |usual, own| usual > 0 && own != usual;
            (differs(usual.months, own.months) || differs(usual.weekdays, own.weekdays))
                .then_some(UNLIKE)
        }
    }

    /// The same for an outer line, where `Peak` and `1991-2020` are odd among years too. An open class,
    /// as `85+` is after `80-84`, is not.
    pub fn oddity_at_edge(self, name: &str) -> Option<&'static str> {
        let numbers = 1..=self.pattern.numbers;
        let differs = !numbers.is_empty() && !numbers.contains(&Pattern::of(name).numbers);
        let is_margin = self.has_few_margins && is_margin(name);
        self.oddity(name)
            .or(differs.then_some(UNLIKE))
            .or(is_margin.then_some("is named like a statistic or a key"))
    }
}

fn is_margin(name: &str) -> bool {
    MARGINS.iter().any(|margin| name.eq_ignore_ascii_case(margin))
}

fn is_summary(name: &str) -> bool {
    words(name).any(|word| SUMMARIES.contains(&word.as_str()))
}
