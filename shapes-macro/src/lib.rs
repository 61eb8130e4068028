//! The procedural macro behind `polysum::shapes!`, where it is documented.
//!
//! A call is parsed (`syntax`), checked into a set of orientations (`check`), planned by
//! `polysum-plan`, and printed as code (`expand`), with readable `names` and `comments`. This
//! crate is internal: depend on `polysum`.

mod check;
mod comments;
mod expand;
mod names;
mod syntax;

use proc_macro2::TokenStream;

/// Takes the path of the `polysum` crate, followed by the body of a `polysum::shapes!` call.
#[proc_macro]
pub fn shapes(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    compile(input.into()).into()
}

fn compile(input: TokenStream) -> TokenStream {
    let syntax::Call { library, statics, error } = match syn::parse2(input) {
        Ok(call) => call,
        Err(error) => return error.into_compile_error(),
    };
    let statics = statics.into_iter().map(|(head, body)| {
        match body.and_then(|body| check::set(&head.name, body)) {
            Ok(set) => expand::definition(&library, &head, &set),
            Err(error) => expand::stub(&library, &head, error),
        }
    });
    statics.chain(error.map(syn::Error::into_compile_error)).collect()
}

#[cfg(test)]
mod tests {
    use proc_macro2::TokenTree;
    use quote::quote;
    use snapbox::{assert_data_eq, file};

    use super::*;

    fn expansion(input: TokenStream) -> String {
        prettyplease::unparse(&syn::parse2(compile(input)).unwrap())
    }

    #[test]
    fn the_tetrominoes_expand_as_in_the_snapshot() {
        let source = include_str!("../../solver/src/shapes/tetrominoes.rs").parse::<TokenStream>();
        let Some(TokenTree::Group(call)) = source.unwrap().into_iter().last() else {
            panic!("the file should end with its call of `shapes!`");
        };
        let statics = call.stream();
        let expanded = expansion(quote!(polysum #statics));
        assert_data_eq!(expanded, file!["../snapshots/tetrominoes.rs": Text].raw());
    }

    #[test]
    fn only_the_new_drawings_are_unrolled() {
        let expanded = expansion(quote! {
            polysum static MORE = { ..polysum::TETROMINOES, Plus = ".#./###/.#." };
        });
        assert_data_eq!(expanded, file!["../snapshots/extended.rs": Text].raw());
    }

    #[test]
    fn a_shape_on_one_line_expands_as_its_rows_do() {
        let rows = quote!(polysum static A = { T = ["###", ".#."], Box = ["###", "###"] };);
        let lines = quote! {
            polysum
            static A = {
                /// A comment changes nothing.
                T = "###/.#.",
                Box = "rect:2x3",
            };
        };
        assert_eq!(expansion(lines), expansion(rows));
    }

    #[test]
    fn sizes_get_a_kernel_each_and_similar_names_stay_apart() {
        let expanded = expansion(quote! {
            polysum
            static MIXED = fixed { Dot = ["#"], bar = ["######"], BAR = ["#", "#", "#", "#", "#", "#"] };
        });
        assert_data_eq!(expanded, file!["../snapshots/mixed.rs": Text].raw());
    }
}
