//! Prints a set and its plans as Rust code.

use std::collections::BTreeSet;

use polysum_plan::{Node, Offset, Plan, Reach, ShapeSet, Step, Sum};
use proc_macro2::{Ident, Literal, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};

use crate::check::Checked;
use crate::comments::{self, Equations};
use crate::names;
use crate::syntax::Head;

/// The static for a set.
pub(crate) fn definition(library: &TokenTree, head: &Head, set: &Checked) -> TokenStream {
    let Checked { bases, own } = set;
    let own = (!own.orientations().is_empty()).then(|| unrolled(library, own)).into_iter();
    if bases.is_empty() {
        return item(library, head, &own.collect());
    }
    // Only the compiler knows whether `crate::A` is this `A`. It refuses a static that reads itself.
    let namesakes = bases
        .iter()
        .filter(|base| base.segments.last().is_some_and(|last| last.ident == head.name));
    let value = quote! {
        #(#library::__private::cannot_build_on_itself(&#namesakes);)*
        #library::__private::compiled(|| #library::__private::union(&[#(&#bases,)* #(&{ #own })*]))
    };
    item(library, head, &value)
}

/// The body of a block whose value is the set, with one kernel for each size of shape.
fn unrolled(library: &TokenTree, set: &ShapeSet) -> TokenStream {
    let plans: Vec<_> = set.plans().into_iter().map(Plan::refined).collect();
    let types: Vec<_> = plans.iter().map(|plan| format_ident!("Size{}", plan.size())).collect();
    let kernels = plans.iter().zip(&types).map(|(plan, name)| kernel(name, plan, set));
    // The module keeps the caller's own names away from the generated variables.
    quote! {
        #[allow(unused_doc_comments, nonstandard_style, clippy::all, clippy::pedantic)]
        mod generated {
            use #library::__private::{Lanes, Reach, Unrolled};
            #(#kernels)*
        }
        use #library::__private::{compiled, link, unroll};
        /// `unroll` compiles one size's `search` for each instruction set, `link` joins the sizes into
        /// a set, and `compiled` puts that off until the set is first used.
        #[allow(unused_doc_comments)]
        let shapes = compiled(|| link([#(unroll::<generated::#types>()),*]));
        shapes
    }
}

/// The error, and an empty static of the same name, so that its uses cause no further errors.
pub(crate) fn stub(library: &TokenTree, head: &Head, error: syn::Error) -> TokenStream {
    let value = quote!(#library::__private::compiled(|| #library::__private::link([])));
    let mut tokens = error.into_compile_error();
    tokens.extend(item(library, head, &value));
    tokens
}

fn item(library: &TokenTree, head: &Head, value: &TokenStream) -> TokenStream {
    let Head { attributes, visibility, name } = head;
    quote! {
        #(#attributes)*
        #visibility static #name: #library::Shapes = { #value };
    }
}

fn kernel(name: &Ident, plan: &Plan, set: &ShapeSet) -> TokenStream {
    let Reach { up, down, left, right } = Reach::of(plan.cells().iter());
    let [up, down, left, right, operations] =
        [up, down, left, right, plan.operations()].map(Literal::usize_unsuffixed);
    let variables = names::sums(plan.sums.iter().map(|sum| &set.orientations()[sum.orientation]));
    let (sums, search) = (plain_sums(plan, set, &variables), factored_search(plan, &variables));
    quote! {
        pub struct #name;

        impl Unrolled for #name {
            const REACH: Reach = Reach { up: #up, down: #down, left: #left, right: #right };
            const OPERATIONS: usize = #operations;
            #sums
            #search
        }
    }
}

fn plain_sums(plan: &Plan, set: &ShapeSet, variables: &[Ident]) -> TokenStream {
    let orientation = |sum: &Sum| &set.orientations()[sum.orientation];
    let shapes = plan.sums.iter().map(|sum| &orientation(sum).shape);
    let pictures = plan.sums.iter().map(|sum| doc(&comments::orientation(orientation(sum), sum)));
    let additions = plan.sums.iter().map(|sum| {
        let cells = sum.cells.iter().copied().map(load);
        quote!(#(#cells)+*)
    });
    let summary = doc(&format!(
        "The plain sums, one for each orientation: {} in all.\n\
         The solver runs them once, to learn each orientation's cells around the anchor `o`.\n\
         `at(row, column)` is the cell that many rows below it and columns to its right.",
        plan.sums.len()
    ));
    quote! {
        #summary
        fn sums<V: ::core::ops::Add<Output = V>>(
            at: impl Fn(i8, i8) -> V,
        ) -> impl IntoIterator<Item = (&'static str, V)> {
            #(#pictures let #variables = #additions;)*
            [#((#shapes, #variables)),*]
        }
    }
}

fn factored_search(plan: &Plan, variables: &[Ident]) -> TokenStream {
    let (cells, loads): (Vec<_>, Vec<_>) =
        plan.cells().into_iter().map(|cell| (names::cell(cell), load(cell))).unzip();
    let (lines, result) = steps(plan, &Equations::of(plan, variables));
    let (operations, unfactored) = (plan.operations(), plan.sums.len() * plan.size());
    let saving =
        if operations < unfactored { format!(", down from {unfactored}") } else { String::new() };
    let summary = doc(&format!(
        "The largest of those sums, factored by the rule `max(a + c, b + c) = max(a, b) + c`.\n\
         `Search::best` runs this on vectors of anchors.\n\
         Additions and maxima for each anchor: {operations}{saving}.\n\
         The equations above a line say which of the plain sums it stands for.\n\
         Cells are named by their compass direction from the anchor `o`:\n{}",
        comments::compass(plan)
    ));
    quote! {
        #summary
        #[inline(always)]
        fn search<V: Lanes>(at: impl Fn(i8, i8) -> V) -> V {
            #(let #cells = #loads;)*
            #lines
            #result
        }
    }
}

/// The lines that carry out a plan's steps, and the expression for its result.
fn steps(plan: &Plan, equations: &Equations) -> (TokenStream, Terms) {
    let terms_of = |value: Node, earlier: &[Terms]| match value {
        Node::Cell(cell) => Terms { variable: None, cells: BTreeSet::from([cell]) },
        Node::Step(index) => earlier[index].clone(),
    };
    let uses = plan.uses();
    let (mut lines, mut earlier) = (TokenStream::new(), Vec::new());
    let (mut sums, mut maxima) = (0_usize, 0_usize);
    for (index, step) in plan.steps.iter().enumerate() {
        let (name, expression) = match step {
            Step::Add(value, cell) => {
                let mut terms = terms_of(*value, &earlier);
                terms.cells.insert(*cell);
                // A run of additions reads best on one line, so only its end gets a name.
                let continued = matches!(
                    plan.steps.get(index + 1),
                    Some(Step::Add(Node::Step(input), _)) if *input == index
                );
                if uses[index] == usize::from(continued) {
                    earlier.push(terms);
                    continue;
                }
                sums += 1;
                (format_ident!("sum{sums}"), quote!(#terms))
            }
            Step::Max(values) => {
                let mut values = values.iter().map(|&value| terms_of(value, &earlier));
                let first = values.next();
                maxima += 1;
                (format_ident!("max{maxima}"), quote!(#first #(.max(#values))*))
            }
        };
        let meaning = doc(&equations.for_step(index, &name));
        lines.extend(quote!(#meaning let #name = #expression;));
        earlier.push(Terms { variable: Some(name), cells: BTreeSet::new() });
    }
    (lines, terms_of(plan.result, &earlier))
}

/// A sum as it is printed: an earlier line's variable, and then cells in reading order.
#[derive(Clone)]
struct Terms {
    variable: Option<Ident>,
    cells: BTreeSet<Offset>,
}

impl ToTokens for Terms {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let cells = self.cells.iter().copied().map(names::cell);
        let terms = self.variable.iter().cloned().chain(cells);
        tokens.extend(quote!(#(#terms)+*));
    }
}

fn load(cell: Offset) -> TokenStream {
    let [row, column] = cell.map(Literal::i8_unsuffixed);
    quote!(at(#row, #column))
}

/// Doc attributes, the only comments that survive `cargo expand`.
fn doc(text: &str) -> TokenStream {
    let lines = text.lines().map(|line| format!(" {line}"));
    quote!(#(#[doc = #lines])*)
}
