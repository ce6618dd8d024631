//! One number, string, boolean or null in JSON text, found without copying it.

use std::borrow::Cow;

use compact_str::CompactString;
use lexical_parse_float::{FromLexicalWithOptions, format, options};

use super::hex_float;
use super::parse::{parse, parse_first};
use crate::value::{Number, Value};

#[derive(Clone, Copy)]
pub struct Scalar<'t> {
    /// As written, so a string has its quotes.
    pub text: &'t str,
    form: Form,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// A finite number of ordinary length.
    Number,
    /// A string with no escape.
    Text,
    /// Anything else, which is left to the parser.
    Other,
}

impl<'t> Scalar<'t> {
    /// `None` unless a valid scalar starts at `start`.
    #[inline(always)]
    pub fn at(text: &'t str, start: usize) -> Option<Self> {
        let bytes = text.as_bytes();
        let (end, form) = match bytes.get(start)? {
            b'"' => (plain_string_end(bytes, start), Form::Text),
            _ => (plain_number_end(bytes, start), Form::Number),
        };
        match end {
            Some(end) => Some(Self { text: text.get(start..end)?, form }),
            None => Self::other(text.get(start..)?),
        }
    }

    #[inline(never)]
    fn other(text: &'t str) -> Option<Self> {
        let length = match ["true", "false", "null"].iter().find(|word| text.starts_with(*word)) {
            Some(word) => word.len(),
            None if text.starts_with(['[', '{', ' ', '\t', '\r', '\n']) => return None,
            None => parse_first(text.as_bytes()).ok()?.1,
        };
        Some(Self { text: text.get(..length)?, form: Form::Other })
    }

    pub fn value(self) -> Value {
        match self.form {
            Form::Number => Value::Number(Number::from_text(self.text)),
            _ => parse(self.text.as_bytes()).unwrap_or(Value::Null),
        }
    }

    /// A quick test that most numbers pass. Only an exponent of three digits can overflow.
    #[inline(always)]
    pub fn is_surely_finite(self) -> bool {
        self.form == Form::Number
            && !matches!(self.text.as_bytes(), [.., b'e' | b'E' | b'+', _, _, _])
    }

    /// The text of a number as [`Number`] spells it. JSON has no NaN, infinity or hex float, so
    /// writers put them in quotes, and those strings are numbers too.
    #[inline]
    pub fn number(self) -> Option<Cow<'t, str>> {
        if self.form == Form::Number {
            Some(Cow::Borrowed(self.text))
        } else {
            self.unusual_number()
        }
    }

    fn unusual_number(self) -> Option<Cow<'t, str>> {
        let Some(text) = self.string() else {
            return self.value().as_number().map(|number| number.as_str().to_owned().into());
        };
        let name = ["NaN", "Infinity", "-Infinity"].into_iter().find(|name| *name == text);
        let hex = || hex_float::read(text.as_bytes()).filter(|(_, length)| *length == text.len());
        name.map(Cow::Borrowed).or_else(|| Some(hex()?.0.into()))
    }

    /// The content of a string.
    #[inline(always)]
    pub fn string(self) -> Option<Cow<'t, str>> {
        match self.form {
            Form::Text => self.text.get(1..self.text.len() - 1).map(Cow::Borrowed),
            Form::Number => None,
            Form::Other => self.unescaped().map(Cow::Owned),
        }
    }

    #[cold]
    fn unescaped(self) -> Option<String> {
        self.value().as_str().map(str::to_owned)
    }

    /// See [`Value::identity`].
    pub fn identity(self) -> CompactString {
        let is_canonical = match self.form {
            Form::Number => {
                self.text.len() < 16 && self.text.bytes().all(|byte| byte.is_ascii_digit())
            }
            Form::Text => !self.text.contains(char::is_control),
            Form::Other => false,
        };
        if is_canonical { self.text.into() } else { self.value().identity() }
    }
}

const EACH: u64 = u64::from_le_bytes([1; 8]);

#[inline(always)]
fn plain_string_end(text: &[u8], start: usize) -> Option<usize> {
    let mut at = start + 1;
    while let Some(word) = text[at..].first_chunk().map(|word| u64::from_le_bytes(*word)) {
        // The lowest byte that is below the limit gets its top bit set. Higher ones may be wrong.
        let below = |word: u64, limit: u64| word.wrapping_sub(EACH * limit) & !word & (EACH * 0x80);
        let stops =
            below(word ^ (EACH * 0x22), 1) | below(word ^ (EACH * 0x5C), 1) | below(word, 0x20);
        if stops != 0 {
            at += stops.trailing_zeros() as usize / 8;
            return (text[at] == b'"').then_some(at + 1);
        }
        at += 8;
    }
    at += text[at..].iter().position(|byte| matches!(byte, b'"' | b'\\' | ..0x20))?;
    (text[at] == b'"').then_some(at + 1)
}

/// The end of the number at `start`. Hex floats, and very long numbers and exponents, are left to
/// the parser, which has rules for them.
#[inline(always)]
fn plain_number_end(text: &[u8], start: usize) -> Option<usize> {
    let mut end = plain_decimal_end(text, start)?;
    match text.get(end).map(u8::to_ascii_lowercase) {
        Some(b'x') => return None,
        Some(b'e') => {
            let exponent = end + 1 + usize::from(matches!(text.get(end + 1), Some(b'+' | b'-')));
            end = digits_end(text, exponent).filter(|end| end - exponent <= 3)?;
        }
        _ => {}
    }
    Some(end)
}

/// The end of the number at `start`, without its exponent.
#[inline(always)]
pub fn plain_decimal_end(text: &[u8], start: usize) -> Option<usize> {
    let first = start + usize::from(text.get(start) == Some(&b'-'));
    let mut end = digits_end(text, first)?;
    // One test, since whether a number starts with 0 is hard to predict.
    if (text[first] == b'0') & (end > first + 1) {
        return None;
    }
    if text.get(end) == Some(&b'.') {
        end = digits_end(text, end + 1)?;
    }
    (end - start <= 100).then_some(end)
}

/// The value and the end of a number that a comma or a closing bracket follows, in one pass.
#[inline(always)]
pub fn plain_float(text: &[u8], start: usize) -> Option<(f64, usize)> {
    let (value, length) =
        f64::from_lexical_partial_with_options::<{ format::JSON }>(&text[start..], &options::JSON)
            .ok()?;
    let is_ended = matches!(text.get(start + length), Some(b',' | b']' | b'}'));
    (is_ended && (1..=100).contains(&length)).then_some((value, start + length))
}

/// The end of one digit or more.
#[inline(always)]
fn digits_end(text: &[u8], start: usize) -> Option<usize> {
    let rest = &text[start..];
    let count = match rest.first_chunk().map(other_bytes) {
        // Whether there are eight is easy to predict, so only the rest is counted without a branch.
        Some(0) => match rest[8..].first_chunk::<16>().map(|bytes| bytes.as_chunks().0) {
            Some([low, high]) => {
                match u128::from(other_bytes(low)) | u128::from(other_bytes(high)) << 64 {
                    0 => count_digits(rest),
                    others => 8 + others.trailing_zeros() as usize / 8,
                }
            }
            _ => 8 + count_digits(&rest[8..]),
        },
        Some(others) => others.trailing_zeros() as usize / 8,
        None => count_digits(rest),
    };
    (count > 0).then_some(start + count)
}

fn count_digits(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

/// The top bit of the first byte that is not a digit, and of some after it.
#[inline(always)]
fn other_bytes(word: &[u8; 8]) -> u64 {
    // Digits become 0 to 9, and only those stay under 0x80 when 0x76 is added. A carry comes
    // only from a byte that is not a digit, and affects only later ones.
    let values = u64::from_le_bytes(*word) ^ (EACH * 0x30);
    (values.wrapping_add(EACH * 0x76) | values) & (EACH * 0x80)
}

#[cfg(test)]
mod tests {
    use super::plain_float;

    #[test]
    fn a_plain_float_is_what_serde_json_reads() {
        let mut words = vec![String::new()];
        for _ in 0..5 {
            let longer = words
                .iter()
                .flat_map(|word| "-+019.ex".chars().map(move |end| format!("{word}{end}")));
            words = longer.collect();
            for word in &words {
                let read =
                    plain_float(format!("{word},").as_bytes(), 0).filter(|read| read.0.is_finite());
                let want = serde_json::from_str::<f64>(word).ok();
                assert_eq!(
                    read.map(|(value, end)| (value.to_bits(), end)),
                    want.map(|value| (value.to_bits(), word.len())),
                    "{word}"
                );
            }
        }
    }
}
