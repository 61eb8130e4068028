//! Follows the links of the README and the manual to their files and headings.

use std::fs;
use std::path::Path;

use crate::support::pages;

#[test]
fn every_link_leads_to_a_file_and_every_anchor_to_a_heading() {
    let links: Vec<_> = (pages().iter())
        .flat_map(|page| links(page).into_iter().map(|link| (page.clone(), link)))
        .collect();
    assert!(links.iter().any(|(_, link)| link.contains('#')), "no anchor was found to follow");
    let dead: Vec<_> = links.iter().filter(|(page, link)| !leads_somewhere(page, link)).collect();
    assert!(dead.is_empty(), "dead links: {dead:#?}");
}

/// The targets of `[text](target)` and `[name]: target`, except those on the web.
fn links(page: &Path) -> Vec<String> {
    let prose = prose(page);
    let inline = prose.split("](").skip(1).filter_map(|rest| rest.split([')', ' ']).next());
    let named = prose.lines().filter_map(|line| Some(line.strip_prefix('[')?.split_once("]: ")?.1));
    inline.chain(named).filter(|link| !link.contains("://")).map(str::to_owned).collect()
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    target.exists()
        && (anchor.is_empty()
            || prose(&target).lines().filter_map(anchor_of).any(|it| it == anchor))
}

/// The anchor that GitHub gives a heading: `## Methods, cell types` has `methods-cell-types`.
fn anchor_of(line: &str) -> Option<String> {
    let heading = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase();
    let is_dropped = |mark: char| !mark.is_alphanumeric() && !" -_".contains(mark);
    Some(heading.replace(is_dropped, "").replace(' ', "-"))
}

/// A page without its fenced blocks, in which `#` draws a shape and `](` is code.
fn prose(page: &Path) -> String {
    let text = fs::read_to_string(page).unwrap();
    let mut lines = text.lines();
    let mut prose = Vec::new();
    while let Some(line) = lines.next() {
        let fence = &line[..line.len() - line.trim_start_matches('`').len()];
        if fence.len() >= 3 {
            lines.find(|&line| line == fence);
        } else {
            prose.push(line);
        }
    }
    prose.join("\n")
}
