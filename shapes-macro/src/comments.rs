//! The drawings and equations that let the generated code be read without the manual.

use std::collections::{BTreeMap, HashMap};

use polysum_plan::{Node, Offset, Orientation, Plan, Reach, Step, Sum};
use proc_macro2::Ident;

use crate::names;

/// The most orientations that one line of an equation lists.
const NAMES_TO_A_LINE: usize = 8;

/// How an orientation comes from its shape, and its drawing with the anchor as `o`.
pub(crate) fn orientation(orientation: &Orientation, sum: &Sum) -> String {
    let mirrored = if orientation.mirrored { ", mirrored" } else { "" };
    let turned = ["", ", turned once", ", turned twice", ", turned three times"];
    let drawing = figure(&sum.cells, |cell| match cell {
        [0, 0] => "o".to_owned(),
        _ if sum.cells.contains(&cell) => "#".to_owned(),
        _ => ".".to_owned(),
    });
    format!("{}{mirrored}{}\n{drawing}", orientation.shape, turned[usize::from(orientation.turns)])
}

/// The name of each cell that a plan reads, in that cell's place.
pub(crate) fn compass(plan: &Plan) -> String {
    let cells: Vec<_> = plan.cells().into_iter().collect();
    let name =
        |cell| if cells.contains(&cell) { names::cell(cell).to_string() } else { ".".into() };
    let width = cells.iter().map(|&cell| name(cell).len()).max().unwrap_or(0) + 2;
    figure(&cells, |cell| format!("{:width$}", name(cell)))
}

/// Fenced text with what `draw` gives for each cell of the box around `cells`.
fn figure(cells: &[Offset], draw: impl Fn(Offset) -> String) -> String {
    let Reach { up, down, left, right } = Reach::of(cells.iter());
    let span = |before: usize, after: usize| -(before as i8)..=after as i8;
    let line = |row| span(left, right).map(|column| draw([row, column])).collect::<String>();
    let lines: Vec<_> = span(up, down).map(|row| line(row).trim_end().to_owned()).collect();
    format!("```text\n{}\n```", lines.join("\n"))
}

/// Says which plain sums each step of a plan stands for.
pub(crate) struct Equations<'a> {
    plan: &'a Plan,
    variables: &'a [Ident],
    /// The position among the plan's sums of the one with these cells.
    positions: HashMap<&'a [Offset], usize>,
    /// For each step, the cells that later steps add to it, and the sums that this completes.
    completions: Vec<BTreeMap<Vec<Offset>, Vec<usize>>>,
}

impl<'a> Equations<'a> {
    /// `variables` name the plan's sums.
    pub fn of(plan: &'a Plan, variables: &'a [Ident]) -> Self {
        let positions = plan.sums.iter().map(|sum| &sum.cells[..]).zip(0..).collect();
        let completions = vec![BTreeMap::new(); plan.steps.len()];
        let mut equations = Self { plan, variables, positions, completions };
        equations.complete(plan.result, &[]);
        equations
    }

    /// One equation for each use of a step, such as `max1 + w + o + e = max(l_0, l_2)`.
    pub fn for_step(&self, step: usize, name: &Ident) -> String {
        let equation = |(added, sums): (&Vec<Offset>, &Vec<usize>)| {
            let cells = added.iter().map(|&cell| names::cell(cell).to_string());
            let left = [name.to_string()].into_iter().chain(cells).collect::<Vec<_>>().join(" + ");
            let sums: Vec<_> = sums.iter().map(|&sum| self.variables[sum].to_string()).collect();
            let lines: Vec<_> = sums.chunks(NAMES_TO_A_LINE).map(|line| line.join(", ")).collect();
            match &sums[..] {
                [only] => format!("{left} = {only}"),
                all if all.len() == self.variables.len() && lines.len() > 1 => {
                    format!("{left} = the largest of all {} sums", all.len())
                }
                _ => format!("{left} = max({})", lines.join(",\n  ")),
            }
        };
        self.completions[step].iter().map(equation).collect::<Vec<_>>().join("\n")
    }

    /// The sums of which `value` plus the `added` cells is the largest.
    fn complete(&mut self, value: Node, added: &[Offset]) -> Vec<usize> {
        let with = |cell: Offset| {
            let (before, after) = added.split_at(added.partition_point(|&other| other < cell));
            [before, &[cell], after].concat()
        };
        let step = match value {
            Node::Cell(cell) => return vec![self.positions[&with(cell)[..]]],
            Node::Step(step) => step,
        };
        let mut sums = match &self.plan.steps[step] {
            Step::Add(value, cell) => self.complete(*value, &with(*cell)),
            Step::Max(values) => values.iter().flat_map(|&v| self.complete(v, added)).collect(),
        };
        sums.sort_unstable();
        self.completions[step].insert(added.to_vec(), sums.clone());
        sums
    }
}
