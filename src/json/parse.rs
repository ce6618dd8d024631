//! Text to [`Value`].

use std::fmt;

use compact_str::CompactString;
use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, LinePosition, Peek};

use super::{MAX_DEPTH, Number, Value};

#[derive(Debug)]
pub struct ParseError {
    /// From 1, within the text that was parsed.
    pub line: usize,
    pub column: usize,
    pub message: String,
    /// The text ended in the middle of a value.
    pub cut_off: bool,
}

impl fmt::Display for ParseError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

/// Parses text that holds exactly one value.
pub fn parse(text: &[u8]) -> Result<Value, ParseError> {
    let mut parser = Parser::new(text);
    let value = parser.root()?;
    parser.jiter.finish().map_err(|error| parser.explain(error))?;
    Ok(value)
}

/// Parses the value that the text starts with, and says how many bytes it took.
pub fn parse_first(text: &[u8]) -> Result<(Value, usize), ParseError> {
    let mut parser = Parser::new(text);
    Ok((parser.root()?, parser.position()))
}

/// How C, C++, C#, Python and Godot spell what JSON has no number for; longest first.
const NOT_FINITE: [(&str, &str); 11] = [
    ("nan(snan)", "NaN"),
    ("nan(ind)", "NaN"),
    ("nan", "NaN"),
    ("1.#qnan", "NaN"),
    ("1.#snan", "NaN"),
    ("1.#ind", "NaN"),
    ("infinity", "Infinity"),
    ("inf", "Infinity"),
    ("1.#inf", "Infinity"),
    ("1e99999", "Infinity"),
    ("∞", "Infinity"),
];

/// The number that `text` starts with, if it is not finite, and its length.
fn not_finite(text: &[u8]) -> Option<(Number, usize)> {
    let sign = usize::from(text.starts_with(b"-"));
    let rest = &text[sign..];
    let (spelling, name) = NOT_FINITE.iter().find(|(spelling, _)| {
        rest.get(..spelling.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(spelling.as_bytes()))
    })?;
    let mut length = sign + spelling.len();
    // Old MSVC pads to the precision asked for: 1.#INF00.
    while spelling.contains('#') && text.get(length) == Some(&b'0') {
        length += 1;
    }
    let name = if sign == 1 && *name == "Infinity" { "-Infinity" } else { name };
    (!text.get(length).is_some_and(u8::is_ascii_alphanumeric))
        .then(|| (Number::from_text(name), length))
}

struct Parser<'a> {
    text: &'a [u8],
    jiter: Jiter<'a>,
    /// Where in `text` the jiter starts: it is made anew after a token that it does not know.
    base: usize,
}

impl<'a> Parser<'a> {
    fn new(text: &'a [u8]) -> Self {
        Self { text, jiter: Jiter::new(text), base: 0 }
    }

    fn position(&self) -> usize {
        self.base + self.jiter.current_index()
    }

    fn root(&mut self) -> Result<Value, ParseError> {
        let peek = self.jiter.peek().map_err(|error| self.explain(error))?;
        self.value(peek, 0)
    }

    fn value(&mut self, peek: Peek, depth: usize) -> Result<Value, ParseError> {
        let start = self.position();
        let rest = &self.text[start..];
        let scalar = match peek {
            Peek::Array | Peek::Object if depth == MAX_DEPTH => {
                return Err(
                    self.error(start, format!("nested deeper than the limit of {MAX_DEPTH}"))
                );
            }
            Peek::Array => return self.array(depth + 1),
            Peek::Object => return self.object(depth + 1),
            Peek::String => self.jiter.known_str().map(|text| Value::String(text.into())),
            Peek::True | Peek::False => self.jiter.known_bool(peek).map(Value::Bool),
            _ if rest.starts_with(b"nu") => self.jiter.known_null().map(|()| Value::Null),
            _ => return self.number(peek, start),
        };
        scalar.map_err(|error| self.explain(error))
    }

    fn number(&mut self, peek: Peek, start: usize) -> Result<Value, ParseError> {
        let error = match self.jiter.known_number_bytes(peek) {
            Ok(digits) if !digits.ends_with(b"1e99999") => {
                return Ok(Value::Number(Number::from_text(&String::from_utf8_lossy(digits))));
            }
            Ok(digits) => Ok(Number::from_text(&String::from_utf8_lossy(digits))),
            Err(error) => Err(error),
        };
        match not_finite(&self.text[start..]) {
            Some((number, length)) => {
                self.base = start + length;
                self.jiter = Jiter::new(&self.text[self.base..]);
                Ok(Value::Number(number))
            }
            None => error.map(Value::Number).map_err(|error| self.explain(error)),
        }
    }

    fn array(&mut self, depth: usize) -> Result<Value, ParseError> {
        let mut items = Vec::new();
        let mut next = self.jiter.known_array();
        while let Some(peek) = next.map_err(|error| self.explain(error))? {
            items.push(self.value(peek, depth)?);
            next = self.jiter.array_step();
        }
        Ok(Value::Array(items))
    }

    fn object(&mut self, depth: usize) -> Result<Value, ParseError> {
        let (mut entries, mut places) = (Vec::new(), Vec::new());
        let mut next = self.jiter.known_object().map(|key| key.map(CompactString::from));
        while let Some(key) = next.map_err(|error| self.explain(error))? {
            places.push(self.position());
            let peek = self.jiter.peek().map_err(|error| self.explain(error))?;
            entries.push((key, self.value(peek, depth)?));
            next = self.jiter.next_key().map(|key| key.map(CompactString::from));
        }
        match repeated_key(&entries) {
            Some(index) => {
                let key = Value::String(entries[index].0.clone()).brief();
                let message = format!("the key {key} appears twice in one object; keep one");
                Err(self.error(places[index] - 1, message))
            }
            None => Ok(Value::Object(entries)),
        }
    }

    fn explain(&self, error: JiterError) -> ParseError {
        let message = match &error.error_type {
            JiterErrorType::JsonError(problem) => problem.to_string(),
            JiterErrorType::WrongType { .. } => "expected a value".to_owned(),
        };
        let cut_off = matches!(
            error.error_type,
            JiterErrorType::JsonError(
                JsonErrorType::EofWhileParsingList
                    | JsonErrorType::EofWhileParsingObject
                    | JsonErrorType::EofWhileParsingString
                    | JsonErrorType::EofWhileParsingValue
            )
        );
        let message = if cut_off { "the JSON is cut off".to_owned() } else { message };
        ParseError { cut_off, ..self.error(self.base + error.index, message) }
    }

    fn error(&self, index: usize, message: String) -> ParseError {
        let LinePosition { line, column } = LinePosition::find(self.text, index);
        ParseError { line, column, message, cut_off: false }
    }
}

/// The index of an entry whose key an earlier entry has.
fn repeated_key(entries: &[(CompactString, Value)]) -> Option<usize> {
    if entries.len() <= 16 {
        return (1..entries.len())
            .find(|&i| entries[..i].iter().any(|seen| seen.0 == entries[i].0));
    }
    let mut seen = std::collections::BTreeSet::new();
    entries.iter().position(|(key, _)| !seen.insert(key))
}
