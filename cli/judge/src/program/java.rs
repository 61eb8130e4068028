//! Finds the names that Java needs, whatever a solution's class, package and file are called.

use std::path::Path;
use std::{fs, io};

use crate::error::{Context, Error, Result};

/// The name `main`, as a class file holds it.
const MAIN: &[u8] = b"\x01\x00\x04main";

/// The full name of the class to run. Of several, it is the one that is called `preferred`.
pub fn main_class(classes: &Path, preferred: &str) -> Result<String> {
    (main_classes(classes, "").context("cannot read its classes")?.into_iter())
        .min_by_key(|class| (class.rsplit('.').next() != Some(preferred), class.clone()))
        .ok_or_else(|| Error::new("no class in it has a main method"))
}

/// The full names of the classes under `folder` that mention `main`.
fn main_classes(folder: &Path, package: &str) -> io::Result<Vec<String>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = format!("{package}{}", path.file_stem().unwrap_or_default().display());
        if path.is_dir() {
            found.extend(main_classes(&path, &format!("{name}."))?);
        } else if fs::read(&path)?.windows(MAIN.len()).any(|bytes| bytes == MAIN) {
            found.push(name);
        }
    }
    Ok(found)
}

/// The name that javac wants the file to have.
pub fn public_class(text: &str) -> Option<String> {
    let code = outermost_code(text);
    (code.split(|mark: char| !(mark.is_alphanumeric() || matches!(mark, '_' | '$'))))
        .filter(|word| !word.is_empty())
        .skip_while(|&word| word != "public")
        .skip_while(|word| !["class", "interface", "enum", "record"].contains(word))
        .nth(1)
        .map(str::to_owned)
}

/// The text outside all braces, comments and literals.
fn outermost_code(mut text: &str) -> String {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), (r#"""""#, r#"""""#), ("\"", "\""), ("'", "'")];
    let (mut code, mut depth) = (String::new(), 0);
    while let Some(mark) = text.chars().next() {
        if let Some((open, close)) = SKIPPED.iter().find(|(open, _)| text.starts_with(open)) {
            text = after(&text[open.len()..], close, open == close);
            code.push(' ');
            continue;
        }
        depth += i32::from(mark == '{') - i32::from(mark == '}');
        code.push(if depth == 0 { mark } else { ' ' });
        text = &text[mark.len_utf8()..];
    }
    code
}

/// What follows the first `close`. In a literal, a backslash hides the next character.
fn after<'a>(text: &'a str, close: &str, literal: bool) -> &'a str {
    let mut marks = text.chars();
    loop {
        if let Some(rest) = marks.as_str().strip_prefix(close) {
            return rest;
        }
        match marks.next() {
            None => return "",
            Some('\\') if literal => _ = marks.next(),
            Some(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::public_class;

    #[test]
    fn only_the_outermost_public_class_names_the_file() {
        let text = r#"// public class A \
            /* public class B */ class C { char c = '{'; String s = "\"{"; public class D {} }
            public final class 풀이_1{}"#;
        assert_eq!(public_class(text).as_deref(), Some("풀이_1"));
        assert_eq!(public_class("class Main { public static class Point {} } /*"), None);
    }
}
