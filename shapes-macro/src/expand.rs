//! Prints a set and its plans as Rust code.

use polysum_plan::{Offset, Plan, Reach, ShapeSet, Step, Value};
use proc_macro2::{Ident, Literal, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};

use crate::names;
use crate::syntax::Head;

/// The static for a set, with one kernel for each size of shape.
pub(crate) fn definition(library: &TokenTree, head: &Head, set: &ShapeSet) -> TokenStream {
    let plans: Vec<_> = set.plans().into_iter().map(Plan::refined).collect();
    let types: Vec<_> = plans.iter().map(|plan| format_ident!("Size{}", plan.size())).collect();
    let kernels = plans.iter().zip(&types).map(|(plan, name)| kernel(name, plan, set));
    // The module keeps the caller's own names away from the generated variables.
    let value = quote! {
        #[allow(unused_doc_comments, nonstandard_style, clippy::all, clippy::pedantic)]
        mod generated {
            use #library::__private::{Lanes, Reach, Unrolled};
            #(#kernels)*
        }
        use #library::__private::{compiled, link, unroll};
        compiled(|| link([#(unroll::<generated::#types>()),*]))
    };
    item(library, head, &value)
}

/// The error, and a static of the right name and type so that its users report nothing more.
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
    let (sums, search) = (plain_sums(plan, set), factored_search(plan));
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

fn plain_sums(plan: &Plan, set: &ShapeSet) -> TokenStream {
    let orientations = plan.sums.iter().map(|sum| &set.orientations()[sum.orientation]);
    let variables = names::sums(orientations.clone());
    let shapes = orientations.clone().map(|orientation| &orientation.shape);
    let pictures =
        orientations.map(|o| doc(&format!("{}\n```text\n{}\n```", names::caption(o), o.polyomino)));
    let additions = plan.sums.iter().map(|sum| {
        let cells = sum.cells.iter().copied().map(load);
        quote!(#(#cells)+*)
    });
    let summary = doc(&format!(
        "The plain sums, one for each orientation: {} in all.\n\
         `at(row, column)` is the cell at that offset from the anchor.",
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

fn factored_search(plan: &Plan) -> TokenStream {
    let cells = plan.cells();
    let mut lines: Vec<_> =
        cells.into_iter().map(|cell| bind(&names::cell(cell), &load(cell))).collect();

    // A run of additions reads best on one line, so a sum that only feeds another gets no name.
    let uses = plan.uses();
    let mut expressions = Vec::<TokenStream>::new();
    let spell = |value: &Value, expressions: &[TokenStream]| match *value {
        Value::Cell(cell) => names::cell(cell).into_token_stream(),
        Value::Step(index) => expressions[index].clone(),
    };
    let (mut sums, mut maxima) = (0_usize, 0_usize);
    for (index, step) in plan.steps.iter().enumerate() {
        let (name, expression) = match step {
            Step::Add(value, cell) => {
                let (value, cell) = (spell(value, &expressions), names::cell(*cell));
                let continued = matches!(
                    plan.steps.get(index + 1),
                    Some(Step::Add(Value::Step(input), _)) if *input == index
                );
                if uses[index] == usize::from(continued) {
                    expressions.push(quote!(#value + #cell));
                    continue;
                }
                sums += 1;
                (format_ident!("sum{sums}"), quote!(#value + #cell))
            }
            Step::Max(values) => {
                let mut values = values.iter().map(|value| spell(value, &expressions));
                let first = values.next();
                maxima += 1;
                (format_ident!("max{maxima}"), quote!(#first #(.max(#values))*))
            }
        };
        lines.push(bind(&name, &expression));
        expressions.push(name.into_token_stream());
    }

    let result = spell(&plan.result, &expressions);
    let summary = doc(&format!(
        "The largest of those sums, factored: {} operations for each cell, down from {}.\n\
         Cells are named by compass from the anchor `o`.",
        plan.operations(),
        plan.sums.len() * plan.size()
    ));
    quote! {
        #summary
        #[inline(always)]
        fn search<V: Lanes>(at: impl Fn(i8, i8) -> V) -> V {
            #(#lines)*
            #result
        }
    }
}

fn bind(name: &Ident, expression: &TokenStream) -> TokenStream {
    quote!(let #name = #expression;)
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
