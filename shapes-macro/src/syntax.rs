//! Parses a call. A mistake in one static is kept with it, so that the others still expand.
//!
//! Every error says what to write, so none of `syn`'s own "expected …" reaches the user.

use polysum_plan::Symmetry;
use proc_macro2::{Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream};
use syn::token::{Brace, Bracket, Paren};
use syn::{Attribute, Error, Ident, LitInt, LitStr, Path, Result, Token, Visibility};

const WRITE_A_SET: &str = r####"write a set as `static NAME = { T = "###/.#." };`"####;
const WRITE_A_SHAPE: &str = r####"write a shape as `T = "###/.#."` or `T = ["###", ".#."]`"####;
const WRITE_ROWS: &str = r####"write the rows as strings with commas, as in `["###", ".#."]`"####;
const WRITE_A_LITERAL: &str = "a macro cannot look into a constant or a file, so write the drawing \
    here as a string literal, or make the set at run time with `str::parse::<Shapes>`";
const WRITE_A_BASE: &str =
    r####"name the sets to build on before the drawings, as in `{ ..TETROMINOES, I = "###" }`"####;
const WRITE_A_SIZE: &str = "write the number of cells in parentheses, as in `all(4)`";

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
    /// `all(5)`, or `all(2) { I = "##" }`, whose drawings name the shapes.
    All { size: LitInt, drawings: Option<Drawings> },
    /// `one_sided { T = "###/.#." }`
    Drawn { symmetry: Symmetry, drawings: Drawings },
}

/// What stands between a set's braces.
pub(crate) struct Drawings {
    /// The sets that it builds on, each written as `..SET`.
    pub bases: Vec<Path>,
    pub list: Vec<Drawing>,
    pub braces: Span,
}

pub(crate) struct Drawing {
    pub name: Ident,
    pub picture: Picture,
}

pub(crate) enum Picture {
    /// `"###/.#."` or `"rect:2x3"`
    Line(LitStr),
    /// `["###", ".#."]`
    Rows { rows: Vec<LitStr>, brackets: Span },
}

impl Parse for Call {
    fn parse(input: ParseStream) -> Result<Self> {
        let mut call = Self { library: input.parse()?, statics: Vec::new(), error: None };
        while !input.is_empty() {
            match definition(input) {
                Ok(definition) => call.statics.push(definition),
                Err(error) => {
                    call.error = Some(error);
                    input.parse::<TokenStream>()?;
                }
            }
        }
        Ok(call)
    }
}

/// One static, through its semicolon. The outer error means that it has no name.
fn definition(input: ParseStream) -> Result<(Head, Result<Body>)> {
    let attributes = input.call(Attribute::parse_outer).map_err(say(WRITE_A_SET))?;
    let visibility = input.parse()?;
    let keyword = keyword(input);
    let name: Ident = input.parse().map_err(say(WRITE_A_SET))?;
    let ahead = input.fork();
    let body = match keyword.and_then(|()| ahead.parse()) {
        Ok(body) => {
            input.advance_to(&ahead);
            semicolon(input, &name).map(|()| body)
        }
        Err(error) => skip_through_semicolon(input).and(Err(error)),
    };
    Ok((Head { attributes, visibility, name }, body))
}

/// Takes `static`, or whatever stands in its place before the name.
fn keyword(input: ParseStream) -> Result<()> {
    let start = input.span();
    let is_static = input.parse::<Option<Token![static]>>()?.is_some();
    let mut is_alone = true;
    while input.peek(Token![const]) || input.peek(Token![let]) || input.peek(Token![mut]) {
        is_alone = false;
        input.parse::<TokenTree>()?;
    }
    if is_static && is_alone { Ok(()) } else { Err(Error::new(start, WRITE_A_SET)) }
}

fn semicolon(input: ParseStream, name: &Ident) -> Result<()> {
    if input.parse::<Option<Token![;]>>()?.is_some() {
        return Ok(());
    }
    input.parse::<Option<Token![,]>>()?;
    if !(input.peek(Token![static]) || input.peek(Token![pub]) || input.peek(Token![#])) {
        skip_through_semicolon(input)?;
    }
    Err(Error::new(name.span(), format!("end the set `{name}` with `;`")))
}

fn skip_through_semicolon(input: ParseStream) -> Result<()> {
    while !input.is_empty() && input.parse::<Option<Token![;]>>()?.is_none() {
        input.parse::<TokenTree>()?;
    }
    Ok(())
}

impl Parse for Body {
    fn parse(input: ParseStream) -> Result<Self> {
        if input.peek(Token![:]) {
            return Err(input.error(format!("a set takes no type; {WRITE_A_SET}")));
        }
        input.parse::<Token![=]>().map_err(say(WRITE_A_SET))?;
        let symmetry = match input.parse::<Option<Ident>>()? {
            None => Symmetry::Free,
            Some(word) if word == "free" => Symmetry::Free,
            Some(word) if word == "one_sided" => Symmetry::OneSided,
            Some(word) if word == "fixed" => Symmetry::Fixed,
            Some(word) if word == "all" => return Self::all(input),
            Some(word) => {
                let words = "write `free`, `one_sided`, `fixed` or `all(n)` here, or nothing";
                return Err(Error::new(word.span(), words));
            }
        };
        if input.peek(Ident) && input.peek2(Paren) {
            return Err(input.error("`all(n)` holds every orientation, so it takes no symmetry"));
        }
        Ok(Self::Drawn { symmetry, drawings: input.parse()? })
    }
}

impl Body {
    fn all(input: ParseStream) -> Result<Self> {
        if !input.peek(Paren) {
            return Err(input.error(WRITE_A_SIZE));
        }
        let inside;
        syn::parenthesized!(inside in input);
        let size = inside.parse().map_err(say(WRITE_A_SIZE))?;
        if !inside.is_empty() {
            return Err(inside.error("`all(n)` takes one size; write a set for each size"));
        }
        Ok(Self::All { size, drawings: input.peek(Brace).then(|| input.parse()).transpose()? })
    }
}

impl Parse for Drawings {
    fn parse(input: ParseStream) -> Result<Self> {
        if !input.peek(Brace) {
            return Err(input.error(format!("the shapes go in braces; {WRITE_A_SET}")));
        }
        let inside;
        let braces = syn::braced!(inside in input).span.join();
        let mut bases = Vec::new();
        while inside.parse::<Option<Token![..]>>()?.is_some() {
            bases.push(inside.call(Path::parse_mod_style).map_err(say(WRITE_A_BASE))?);
            if !inside.is_empty() {
                inside.parse::<Token![,]>().map_err(say(WRITE_A_BASE))?;
            }
        }
        let list = separated(&inside, Drawing::parse, "write `,` between two shapes")?;
        Ok(Self { bases, list, braces })
    }
}

impl Parse for Drawing {
    fn parse(input: ParseStream) -> Result<Self> {
        let attributes = input.call(Attribute::parse_outer).map_err(say(WRITE_A_SHAPE))?;
        if let Some(other) = attributes.iter().find(|attribute| !attribute.path().is_ident("doc")) {
            let message = "only a comment may stand above a shape; put this above the set";
            return Err(Error::new_spanned(other, message));
        }
        if input.peek(Token![..]) {
            return Err(input.error(WRITE_A_BASE));
        }
        let name: Ident = input.parse().map_err(say(WRITE_A_SHAPE))?;
        if input.is_empty() || input.peek(Token![,]) || input.peek(Token![::]) {
            let message = format!("{WRITE_A_SHAPE}, or a set to build on as `..TETROMINOES`");
            return Err(Error::new(name.span(), message));
        }
        input.parse::<Token![=]>().map_err(say(WRITE_A_SHAPE))?;
        let picture = if input.peek(Bracket) {
            let inside;
            let brackets = syn::bracketed!(inside in input).span.join();
            let row = |input: ParseStream| literal(input, WRITE_ROWS);
            Picture::Rows { rows: separated(&inside, row, WRITE_ROWS)?, brackets }
        } else {
            Picture::Line(literal(input, WRITE_A_SHAPE)?)
        };
        Ok(Self { name, picture })
    }
}

/// A string. Anything else gets the `advice`, unless it starts as a constant or a macro call does.
fn literal(input: ParseStream, advice: &str) -> Result<LitStr> {
    let is_a_path = input.peek(Ident::peek_any) || input.peek(Token![::]);
    input.parse().map_err(say(if is_a_path { WRITE_A_LITERAL } else { advice }))
}

/// Items with commas between them, and perhaps one after the last.
fn separated<T>(
    input: ParseStream,
    item: impl Fn(ParseStream) -> Result<T>,
    no_comma: &str,
) -> Result<Vec<T>> {
    let mut items = Vec::new();
    while !input.is_empty() {
        items.push(item(input)?);
        if !input.is_empty() {
            input.parse::<Token![,]>().map_err(say(no_comma))?;
        }
    }
    Ok(items)
}

/// Replaces the words of an error, and keeps its place.
fn say(message: &str) -> impl Fn(Error) -> Error {
    move |error| Error::new(error.span(), message)
}
