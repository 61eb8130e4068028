//! The syntax of well-known text. The build script uses it too.

/// Real systems nest about six deep. The limit keeps a damaged one from overflowing the stack.
const MAX_DEPTH: usize = 32;

/// A keyword with what its brackets hold, as in `UNIT["metre",1,AUTHORITY["EPSG","9001"]]`.
pub struct Node<'a> {
    pub keyword: &'a str,
    /// The names, numbers and bare words, without quotes.
    pub values: Vec<&'a str>,
    pub children: Vec<Self>,
}

impl<'a> Node<'a> {
    /// Parses the node that starts the text. What follows it, such as ESRI's `VERTCS`, is ignored.
    pub fn parse(text: &'a str) -> Option<Self> {
        let (keyword, mut rest) = text.split_once('[')?;
        Self::parse_inside(keyword.trim(), &mut rest, 0)
    }

    fn parse_inside(keyword: &'a str, rest: &mut &'a str, depth: usize) -> Option<Self> {
        if depth > MAX_DEPTH || !keyword.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_')
        {
            return None;
        }
        let mut node = Self { keyword, values: Vec::new(), children: Vec::new() };
        loop {
            *rest = rest.trim_start_matches(|it: char| it == ',' || it.is_whitespace());
            if let Some(after) = rest.strip_prefix(']') {
                *rest = after;
                return Some(node);
            }
            let value;
            (value, *rest) = match rest.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"')?,
                None => rest.split_at(rest.find([',', '[', ']'])?),
            };
            if let Some(inside) = rest.strip_prefix('[') {
                *rest = inside;
                node.children.push(Self::parse_inside(value.trim(), rest, depth + 1)?);
            } else {
                node.values.push(value.trim());
            }
        }
    }

    /// The first part of a compound system, or else the system itself.
    pub fn horizontal(&self) -> &Self {
        self.children.first().filter(|_| self.is(&["COMPD_CS", "COMPOUNDCRS"])).unwrap_or(self)
    }

    pub fn is(&self, keywords: &[&str]) -> bool {
        keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(self.keyword))
    }

    pub fn child(&self, keywords: &[&str]) -> Option<&Self> {
        self.children.iter().find(|child| child.is(keywords))
    }

    pub fn name(&self) -> &'a str {
        self.values.first().copied().unwrap_or_default()
    }

    pub fn number(&self, index: usize) -> Option<f64> {
        self.values.get(index)?.parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// The size of the node's unit, or else that of its first axis, in metres or radians.
    pub fn unit(&self) -> Option<f64> {
        match self.child(&["UNIT", "LENGTHUNIT", "ANGLEUNIT", "SCALEUNIT"]) {
            Some(unit) => unit.number(1).filter(|&size| size > 0.0),
            None => self.child(&["AXIS"])?.unit(),
        }
    }

    /// The node's EPSG code.
    pub fn code(&self) -> Option<u64> {
        let id = self.child(&["AUTHORITY", "ID"])?;
        id.values.get(1).filter(|_| id.name().eq_ignore_ascii_case("EPSG"))?.parse().ok()
    }
}
