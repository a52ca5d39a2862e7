//! Refusing a story that would overflow the stack, since the compiler and the player recurse.

/// Of brackets, choices and includes.
const MAX_DEPTH: usize = 64;
/// On one line.
const MAX_OPERATORS: usize = 200;
/// In one stitch. Each gather and each branch of a condition nests in the one before.
const MAX_DASHES: usize = 250;
/// It leaves room for all that the limits above allow.
const MAX_JSON_DEPTH: usize = 1000;

/// What has been counted so far in one file.
pub(super) struct Limits {
    /// How many files it is included through.
    includes: usize,
    open_braces: usize,
    dashes: usize,
}

impl Limits {
    pub fn new(includes: usize) -> Self {
        Self { includes, open_braces: 0, dashes: 0 }
    }

    /// The limit that the next line passes, if any.
    pub fn excess(&mut self, code: &str) -> Option<String> {
        if code.starts_with('=') {
            self.dashes = 0;
        }
        self.dashes += usize::from(code.starts_with('-') && !code.starts_with("->"));
        if self.includes + nesting(code, &mut self.open_braces) > MAX_DEPTH {
            Some(format!("ink may nest at most {MAX_DEPTH} deep"))
        } else if operators(code) > MAX_OPERATORS {
            Some(format!("a line of ink may have at most {MAX_OPERATORS} operators"))
        } else if self.dashes > MAX_DASHES {
            Some(format!(
                "a stitch may have at most {MAX_DASHES} lines that start with `-`; begin another"
            ))
        } else {
            None
        }
    }
}

/// The limit that a compiled story passes, if any.
pub(super) fn json_excess(json: &str) -> Option<String> {
    let (mut depth, mut is_in_text) = (0_usize, false);
    let mut bytes = json.bytes();
    while let Some(byte) = bytes.next() {
        match (byte, is_in_text) {
            (b'\\', true) => drop(bytes.next()),
            (b'"', _) => is_in_text = !is_in_text,
            (b'[' | b'{', false) => depth += 1,
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_JSON_DEPTH {
            return Some(format!("a compiled story may nest at most {MAX_JSON_DEPTH} deep"));
        }
    }
    None
}

/// How deep a line goes. Braces may stay open from one line to the next.
fn nesting(code: &str, open_braces: &mut usize) -> usize {
    let marks = code.chars().take_while(|c| "*+- \t".contains(*c)).filter(|c| !c.is_whitespace());
    // A rule of dashes or stars is more likely than a gather that deep.
    let marks = marks.count() * usize::from(code.contains(char::is_alphanumeric));
    let (mut deepest, mut open_brackets) = (marks, 0_usize);
    let mut chars = code.chars();
    while let Some(c) = chars.next() {
        match c {
            '\\' => drop(chars.next()),
            '{' => *open_braces += 1,
            '}' => *open_braces = open_braces.saturating_sub(1),
            '(' => open_brackets += 1,
            ')' => open_brackets = open_brackets.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(*open_braces + open_brackets);
    }
    deepest
}

/// It may count some signs and words that are only prose, after a line's first logic.
fn operators(code: &str) -> usize {
    let starts_as_logic = ["~", "VAR ", "CONST ", "->", "- "].iter().any(|it| code.starts_with(it));
    let start = if starts_as_logic { Some(0) } else { code.find(['{', '(']) };
    let logic = &code[start.unwrap_or(code.len())..];
    let words = ["not", "and", "or", "mod", "has", "hasnt"];
    logic.matches(['+', '-', '*', '/', '%', '!', '&', '|', '^', '?', '<', '>', '=']).count()
        + logic.split(|c: char| !c.is_alphabetic()).filter(|word| words.contains(word)).count()
}
