//! One row of a table, split into its cells.

use std::borrow::Cow;
use std::ops::Range;

use csv_core::{ReadRecordResult, ReaderBuilder};

use crate::input::{Cause, MAX_BYTES, ReadError, plain_decimal_end};
use crate::trace::lines::{Lines, escaping_bad_bytes};

/// How many spare bytes [`push_padded`] needs to be quick.
pub const PADDING: usize = 32;

/// Appends the first `length` bytes. A copy of a fixed size needs no call and no branch.
#[inline(always)]
pub fn push_padded(json: &mut Vec<u8>, bytes: &[u8], length: usize) {
    let end = json.len() + length;
    match bytes.first_chunk::<PADDING>() {
        Some(chunk) if length <= PADDING => json.extend_from_slice(chunk),
        _ => json.extend_from_slice(&bytes[..length]),
    }
    json.truncate(end);
}

#[derive(Default)]
pub struct Row {
    /// As written. Splitting a row that has quotes replaces it with the cells' own text.
    text: Vec<u8>,
    /// Each cell, and whether it is a number just as JSON spells it.
    cells: Vec<(Range<usize>, bool)>,
    pub line: u64,
    pub is_ended: bool,
    has_quotes: bool,
    /// For rows with quotes. It is slow to build.
    parser: Option<Box<csv_core::Reader>>,
}

impl Row {
    /// Reads one line, or several if a quoted cell has a line break. False at the end.
    pub fn read(&mut self, lines: &mut Lines) -> Result<bool, ReadError> {
        if !lines.advance()? {
            return Ok(false);
        }
        self.text.clear();
        (self.line, self.has_quotes) =
            (lines.number(), memchr::memchr(b'"', lines.text()).is_some());
        let mut is_quoted = false;
        loop {
            self.text.extend_from_slice(lines.text());
            self.is_ended = lines.is_ended;
            is_quoted = self.has_quotes && ends_in_quotes(lines.text(), is_quoted);
            if !is_quoted {
                return Ok(true);
            }
            let is_last_line = lines.number() == self.line && !self.is_ended;
            if self.text.len() > MAX_BYTES || !lines.advance()? {
                let error = ReadError::new(
                    lines.source.name(),
                    Some(self.line),
                    "a quote opens here and never closes; close it",
                );
                return Err(error.caused_by(if is_last_line {
                    Cause::CutOff
                } else {
                    Cause::Other
                }));
            }
            self.text.push(b'\n');
        }
    }

    pub fn split(&mut self, separator: u8) {
        self.cells.clear();
        let mut start = 0;
        if !self.has_quotes {
            let length = self.text.len();
            self.text.extend_from_slice(&[separator; PADDING]);
            let bytes = &self.text[..];
            while start <= length {
                // Passing a number is quicker than searching for the separator, and checks it too.
                let decimal =
                    plain_decimal_end(bytes, start).filter(|&end| bytes[end] == separator);
                let end = decimal.unwrap_or_else(|| {
                    start + bytes[start..].iter().take_while(|byte| **byte != separator).count()
                });
                self.cells.push((start..end, decimal.is_some()));
                start = end + 1;
            }
            return;
        }
        let only_line_feed = csv_core::Terminator::Any(b'\n');
        let build = || {
            Box::new(ReaderBuilder::new().delimiter(separator).terminator(only_line_feed).build())
        };
        let parser = self.parser.get_or_insert_with(build);
        parser.reset();
        self.text.push(b'\n');
        let (mut unquoted, mut ends) = (vec![0; self.text.len()], vec![0; self.text.len() + 1]);
        let (result, _, length, count) = parser.read_record(&self.text, &mut unquoted, &mut ends);
        let line_ends = |text: &[u8]| memchr::memchr_iter(b'\n', text).count();
        // A stray quote can make the parser see another end. The whole row is then one cell.
        if result != ReadRecordResult::Record
            || line_ends(&self.text) != 1 + line_ends(&unquoted[..length])
        {
            return self.cells.push((0..self.text.len(), false));
        }
        self.text = unquoted;
        self.cells.extend(
            ends[..count].iter().map(|&end| (std::mem::replace(&mut start, end)..end, false)),
        );
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The row as written, until it is split.
    pub fn text(&self) -> Cow<'_, str> {
        escaping_bad_bytes(&self.text)
    }

    #[inline]
    fn bytes(&self, column: usize) -> &[u8] {
        self.text[self.cells[column].0.clone()].trim_ascii()
    }

    pub fn cell(&self, column: usize) -> Cow<'_, str> {
        escaping_bad_bytes(self.bytes(column))
    }

    /// The text from the cell on and its length, if it is a decimal that needs no respelling.
    #[inline(always)]
    pub fn decimal(&self, column: usize) -> Option<(&[u8], usize)> {
        let (range, is_decimal) = &self.cells[column];
        is_decimal.then(|| (&self.text[range.start..], range.end - range.start))
    }

    pub fn text_length(&self) -> usize {
        self.text.len()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cow<'_, str>> {
        (0..self.len()).map(|column| self.cell(column))
    }

    /// How many cells there are without the empty ones at the end.
    pub fn width(&self) -> usize {
        (0..self.len())
            .rposition(|column| !self.bytes(column).is_empty())
            .map_or(0, |last| last + 1)
    }

    /// How many cells are not empty.
    pub fn filled(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }
}

/// A quote opens a cell only at its start, so `5" gun` opens nothing.
fn ends_in_quotes(line: &[u8], is_quoted: bool) -> bool {
    let toggle =
        |is_quoted: bool, at: usize| !is_quoted && (at == 0 || b",;\t|\"".contains(&line[at - 1]));
    memchr::memchr_iter(b'"', line).fold(is_quoted, toggle)
}
