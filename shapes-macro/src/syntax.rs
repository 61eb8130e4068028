//! Parses a call. A mistake in one static is kept with it, so that the others still expand.

use polysum_plan::Symmetry;
use proc_macro2::{Span, TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, Ident, LitInt, LitStr, Result, Token, Visibility};

pub(crate) struct Call {
    /// The path of the `polysum` crate, under whatever name the caller has given it.
    pub library: TokenTree,
    pub statics: Vec<(Head, Result<Body>)>,
    /// A mistake that came before the name of a static, after which nothing more is parsed.
    pub error: Option<Error>,
}

/// `pub static NAME`, with its attributes.
pub(crate) struct Head {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub name: Ident,
}

pub(crate) enum Body {
    /// `all(5)`
    All(LitInt),
    /// `one_sided { T = ["###", ".#."] }`
    Drawn { symmetry: Symmetry, drawings: Punctuated<Drawing, Token![,]>, braces: Span },
}

/// `T = ["###", ".#."]`
pub(crate) struct Drawing {
    pub name: Ident,
    pub rows: Punctuated<LitStr, Token![,]>,
    pub brackets: Span,
}

impl Parse for Call {
    fn parse(input: ParseStream) -> Result<Self> {
        let mut call = Self { library: input.parse()?, statics: Vec::new(), error: None };
        while !input.is_empty() {
            match input.parse() {
                Ok(head) => {
                    call.statics.push((head, Body::parse.parse2(through_semicolon(input)?)));
                }
                Err(error) => {
                    call.error = Some(error);
                    input.parse::<TokenStream>()?;
                }
            }
        }
        Ok(call)
    }
}

fn through_semicolon(input: ParseStream) -> Result<TokenStream> {
    let mut tokens = Vec::<TokenTree>::new();
    let mut ended = false;
    while !ended && !input.is_empty() {
        ended = input.peek(Token![;]);
        tokens.push(input.parse()?);
    }
    Ok(tokens.into_iter().collect())
}

impl Parse for Head {
    fn parse(input: ParseStream) -> Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let visibility = input.parse()?;
        input.parse::<Token![static]>()?;
        Ok(Self { attributes, visibility, name: input.parse()? })
    }
}

impl Parse for Body {
    fn parse(input: ParseStream) -> Result<Self> {
        input.parse::<Token![=]>()?;
        let word: Option<Ident> = input.parse()?;
        let body = match word {
            None => Self::drawn(input, Symmetry::Free)?,
            Some(word) if word == "free" => Self::drawn(input, Symmetry::Free)?,
            Some(word) if word == "one_sided" => Self::drawn(input, Symmetry::OneSided)?,
            Some(word) if word == "fixed" => Self::drawn(input, Symmetry::Fixed)?,
            Some(word) if word == "all" => {
                let size;
                syn::parenthesized!(size in input);
                Self::All(size.parse()?)
            }
            Some(word) => {
                let expected = "expected `free`, `one_sided`, `fixed`, `all(n)` or `{`";
                return Err(Error::new(word.span(), expected));
            }
        };
        input.parse::<Token![;]>()?;
        Ok(body)
    }
}

impl Body {
    fn drawn(input: ParseStream, symmetry: Symmetry) -> Result<Self> {
        if input.peek(Ident) && input.peek2(syn::token::Paren) {
            return Err(input.error("`all(n)` holds every orientation, so it takes no symmetry"));
        }
        let drawings;
        let braces = syn::braced!(drawings in input).span.join();
        Ok(Self::Drawn { symmetry, drawings: Punctuated::parse_terminated(&drawings)?, braces })
    }
}

impl Parse for Drawing {
    fn parse(input: ParseStream) -> Result<Self> {
        let name = input.parse()?;
        input.parse::<Token![=]>()?;
        let rows;
        let brackets = syn::bracketed!(rows in input).span.join();
        Ok(Self { name, rows: Punctuated::parse_terminated(&rows)?, brackets })
    }
}
