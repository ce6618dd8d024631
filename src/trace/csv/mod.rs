//! CSV and TSV, as programs write them and as spreadsheets save them.

mod cell;
mod header;
mod row;

use std::collections::VecDeque;

use super::lines::Lines;
use crate::input::{Cause, ReadError, plain_number};
use cell::Cells;
use header::Header;
use row::{PADDING, Row, push_padded};

/// How many rows are looked at to find the separator and the header.
const SAMPLE: usize = 12;

pub struct Table {
    separator: u8,
    /// Without one, each record is a list.
    header: Option<Header>,
    cells: Cells,
    /// The rows of the sample that are still to be given.
    waiting: VecDeque<Row>,
    row: Row,
}

impl Table {
    pub fn open(lines: &mut Lines) -> Result<Self, ReadError> {
        let mut waiting = VecDeque::new();
        let mut row = Row::default();
        while waiting.len() < SAMPLE && row.read(lines)? {
            waiting.push_back(std::mem::take(&mut row));
        }
        let texts = Vec::from_iter(waiting.iter().map(Row::text));
        let separator = separator_of(texts.iter().map(AsRef::as_ref));
        waiting.iter_mut().for_each(|row| row.split(separator));
        waiting.retain(|row| row.filled() > 0);
        while waiting.len() > 1 && is_a_title(&waiting) {
            waiting.pop_front();
            lines.left_out += 1;
        }
        let header = waiting.pop_front_if(|row| is_only_text(row)).map(|row| {
            let names = Vec::from_iter(row.cells().take(row.width()));
            Header::parse(&Vec::from_iter(names.iter().map(AsRef::as_ref)))
                .map_err(|message| ReadError::new(lines.source.name(), Some(row.line), message))
        });
        Ok(Self {
            separator,
            header: header.transpose()?,
            cells: Cells::new(separator),
            waiting,
            row,
        })
    }

    /// Writes the next record, and gives its line.
    pub fn next(
        &mut self,
        lines: &mut Lines,
        record: &mut Vec<u8>,
    ) -> Result<Option<u64>, ReadError> {
        match self.waiting.pop_front() {
            Some(row) => self.row = row,
            None => loop {
                if !self.row.read(lines)? {
                    return Ok(None);
                }
                self.row.split(self.separator);
                if self.row.width() > 0 {
                    break;
                }
            },
        }
        let Self { header, cells, row, .. } = self;
        let error = |message: String| ReadError::new(lines.source.name(), Some(row.line), message);
        let Some(header) = header else {
            for column in 0..row.width() {
                record.push(if column == 0 { b'[' } else { b',' });
                cells.push(record, row, column).map_err(error)?;
            }
            record.push(b']');
            return Ok(Some(row.line));
        };
        if row.len() != header.width && (row.len() < header.width || row.width() > header.width) {
            let counts = format!(
                "this row has {} and the header has {}",
                crate::text::counted(row.len(), "cell"),
                header.width
            );
            return Err(match row.len() < header.width {
                true if !row.is_ended => {
                    error(format!("{counts}, so it is cut off")).caused_by(Cause::CutOff)
                }
                true => error(format!("{counts}; give every row a cell for each column")),
                false => error(format!(
                    "{counts}; put quotes around a cell that holds the separator, such as a number with a decimal comma"
                )),
            });
        }
        let done = if cells.may_mix_marks() { 0 } else { push_decimals(record, header, row) };
        for piece in &header.pieces[done..] {
            push_padded(record, &piece.padded, piece.length);
            cells.push(record, row, piece.column).map_err(error)?;
        }
        record.extend(header.end.as_bytes());
        Ok(Some(row.line))
    }
}

/// Writes pieces and their cells until a cell is no plain decimal, and gives their number.
/// Most rows hold nothing else, and it is quicker to make room once for all of them.
fn push_decimals(record: &mut Vec<u8>, header: &Header, row: &Row) -> usize {
    let (mut end, mut done) = (record.len(), 0);
    record.resize(end + header.pieces_length + row.text_length() + PADDING, 0);
    let room = &mut record[..];
    let mut put = |bytes: &[u8], length: usize| {
        match bytes.first_chunk::<PADDING>() {
            Some(chunk) if length <= PADDING => room[end..end + PADDING].copy_from_slice(chunk),
            _ => room[end..end + length].copy_from_slice(&bytes[..length]),
        }
        end += length;
    };
    for piece in &header.pieces {
        let Some((digits, length)) = row.decimal(piece.column) else { break };
        put(&piece.padded, piece.length);
        put(digits, length);
        done += 1;
    }
    record.truncate(end);
    done
}

/// The separator that most rows have. Commas may be decimal commas, so they come last.
pub fn separator_of<'r>(rows: impl Iterator<Item = &'r str> + Clone) -> u8 {
    let has = |row: &str, separator: u8| {
        row.split('"').step_by(2).any(|unquoted| unquoted.as_bytes().contains(&separator))
    };
    let is_common = |separator: &u8| {
        2 * rows.clone().filter(|row| has(row, *separator)).count() > rows.clone().count()
    };
    let last_has = |separator: &u8| rows.clone().last().is_some_and(|row| has(row, *separator));
    let candidates = || b"\t;|,".iter().copied();
    // A column of lists such as `1;2;3` puts a semicolon in every row but the header.
    let widths_agree = |separator: &u8| {
        let counts: Vec<usize> =
            rows.clone().map(|row| row.bytes().filter(|byte| byte == separator).count()).collect();
        counts.windows(2).all(|pair| pair[0] == pair[1])
    };
    (candidates().filter(is_common).find(widths_agree))
        .or_else(|| candidates().find(is_common))
        .or_else(|| candidates().find(last_has))
        .unwrap_or(b',')
}

fn is_only_text(row: &Row) -> bool {
    row.cells().all(|cell| plain_number(&cell.replace(',', ".")).is_none())
}

/// Whether the first row is a title or a comment above the table.
fn is_a_title(rows: &VecDeque<Row>) -> bool {
    let (first, widest) = (&rows[0], rows.iter().map(Row::filled).max().unwrap_or(0));
    let header_follows = rows.iter().skip(1).any(|row| row.filled() == widest && is_only_text(row));
    first.filled() < widest
        && (header_follows && !is_as_wide_as_a_header(first, widest)
            || first.filled() == 1 && is_only_text(first))
}

/// A header can lack only the name of a first column of row numbers.
fn is_as_wide_as_a_header(row: &Row, widest: usize) -> bool {
    row.width() == widest && row.filled() > 1
}
