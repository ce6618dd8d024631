//! Reading a line of a trace without parsing it, because it is laid out like an earlier one.
//!
//! A line with the same bytes between its scalars as a parsed line is valid JSON, has the same
//! keys and nesting, and so has no duplicate key either.

use std::ops::Range;

use super::parse::parse_noting_scalars;
use super::{ParseError, Value, parse, parse_first};

pub struct Shape {
    text: Box<[u8]>,
    /// What comes before each scalar.
    runs: Vec<Run>,
    /// Where the text after the last scalar starts.
    tail: usize,
    /// The scalars of the line that last fitted.
    tokens: Vec<Token>,
}

/// Bytes between scalars. Most are few, and are compared as one word.
struct Run {
    word: u128,
    /// Zero for a run longer than a word.
    mask: u128,
    range: Range<usize>,
}

#[derive(Clone, Copy)]
pub struct Token {
    start: usize,
    end: usize,
    /// A finite number in JSON's own grammar.
    pub is_plain_number: bool,
}

impl Token {
    #[inline]
    pub fn text(self, line: &[u8]) -> &[u8] {
        &line[self.start..self.end]
    }

    pub fn value(self, line: &[u8]) -> Option<Value> {
        parse(self.text(line)).ok()
    }
}

impl Shape {
    /// Parses a line. Its slots are numbered in the order of [`Value::scalars`].
    pub fn learn(text: &[u8]) -> Result<(Value, Self), ParseError> {
        let (value, scalars) = parse_noting_scalars(text)?;
        let mut shape = Self { text: text.into(), runs: Vec::new(), tail: 0, tokens: Vec::new() };
        for Range { start, end } in scalars {
            shape.runs.push(Run::new(text, shape.tail..start));
            shape.tokens.push(Token { start, end, is_plain_number: false });
            shape.tail = end;
        }
        Ok((value, shape))
    }

    /// Whether `line` has this shape. If so, [`Self::token`] tells of it.
    pub fn fit(&mut self, line: &[u8]) -> bool {
        let mut at = 0;
        for (run, token) in self.runs.iter().zip(&mut self.tokens) {
            if !run.starts(&line[at..], &self.text) {
                return false;
            }
            let start = at + (run.range.end - run.range.start);
            let number_end = plain_number_end(line, start);
            let Some(end) = number_end.or_else(|| other_scalar_end(line, start)) else {
                return false;
            };
            *token = Token { start, end, is_plain_number: number_end.is_some() };
            at = end;
        }
        line[at..] == self.text[self.tail..]
    }

    #[inline]
    pub fn token(&self, slot: usize) -> Token {
        self.tokens[slot]
    }

    /// Whether a slot of the line that fitted is spelled as in the line that was learned.
    pub fn is_unchanged(&self, slot: usize, line: &[u8]) -> bool {
        let end = self.runs.get(slot + 1).map_or(self.tail, |next| next.range.start);
        *self.token(slot).text(line) == self.text[self.runs[slot].range.end..end]
    }
}

impl Run {
    fn new(text: &[u8], range: Range<usize>) -> Self {
        let (mut word, mut mask) = ([0; 16], [0; 16]);
        if range.len() <= 16 {
            word[..range.len()].copy_from_slice(&text[range.clone()]);
            mask[..range.len()].fill(0xFF);
        }
        Self { word: u128::from_le_bytes(word), mask: u128::from_le_bytes(mask), range }
    }

    #[inline]
    fn starts(&self, rest: &[u8], learned: &[u8]) -> bool {
        match rest.first_chunk() {
            Some(word) if self.mask != 0 => u128::from_le_bytes(*word) & self.mask == self.word,
            _ => rest.starts_with(&learned[self.range.clone()]),
        }
    }
}

fn other_scalar_end(line: &[u8], start: usize) -> Option<usize> {
    let (value, length) = parse_first(&line[start..]).ok()?;
    value.is_scalar().then_some(start + length)
}

/// Leaves to the parser the very long numbers and exponents that it has rules for.
#[inline]
fn plain_number_end(line: &[u8], start: usize) -> Option<usize> {
    let first = start + usize::from(line.get(start) == Some(&b'-'));
    let mut end = digits_end(line, first)?;
    if line[first] == b'0' && end > first + 1 {
        return None;
    }
    if line.get(end) == Some(&b'.') {
        end = digits_end(line, end + 1)?;
    }
    if let Some(b'e' | b'E') = line.get(end) {
        let exponent = end + 1 + usize::from(matches!(line.get(end + 1), Some(b'+' | b'-')));
        end = digits_end(line, exponent).filter(|end| end - exponent <= 3)?;
    }
    (end - start <= 100).then_some(end)
}

/// The end of one digit or more, found eight bytes at a time.
#[inline]
fn digits_end(line: &[u8], start: usize) -> Option<usize> {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    let mut at = start;
    let end = loop {
        let Some(word) = line[at..].first_chunk() else {
            break at + line[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        };
        // Digits become 0 to 9, and only those stay under 0x80 when 0x76 is added. A carry
        // comes only from a byte that is no digit, and spoils only later ones.
        let values = u64::from_le_bytes(*word) ^ (EACH * 0x30);
        let others = (values.wrapping_add(EACH * 0x76) | values) & (EACH * 0x80);
        if others != 0 {
            break at + others.trailing_zeros() as usize / 8;
        }
        at += 8;
    };
    (end > start).then_some(end)
}
