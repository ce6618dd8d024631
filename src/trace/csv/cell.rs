//! A cell of a table as a JSON value.

use super::row::{Row, push_padded};
use crate::input::plain_number;
use crate::value::push_quoted;

pub struct Cells {
    allows_decimal_commas: bool,
    /// The first number with a decimal point, and the first with a decimal comma.
    with_point: Option<String>,
    with_comma: Option<String>,
    /// The last text cell, kept for its memory.
    quoted: String,
}

impl Cells {
    /// Between commas, a quoted `1,50` is as likely to be a pair as a number, so it stays text.
    pub fn new(separator: u8) -> Self {
        Self {
            allows_decimal_commas: separator != b',',
            with_point: None,
            with_comma: None,
            quoted: String::new(),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, json: &mut Vec<u8>, row: &Row, column: usize) -> Result<(), String> {
        match row.decimal(column) {
            Some((digits, length)) if !self.may_mix_marks() => push_padded(json, digits, length),
            _ => self.push_any(json, &row.cell(column))?,
        }
        Ok(())
    }

    /// Whether the first decimal point is still to be noted.
    pub fn may_mix_marks(&self) -> bool {
        self.allows_decimal_commas && self.with_point.is_none()
    }

    #[inline(never)]
    fn push_any(&mut self, json: &mut Vec<u8>, cell: &str) -> Result<(), String> {
        let has_decimal_comma = self.allows_decimal_commas
            && cell.contains(',')
            && !cell.starts_with(',')
            && !cell.ends_with(',');
        let pointed = has_decimal_comma.then(|| cell.replacen(',', ".", 1));
        let word =
            ["true", "false", "null"].into_iter().find(|word| word.eq_ignore_ascii_case(cell));
        match (plain_number(pointed.as_deref().unwrap_or(cell)), word) {
            (Some(number), _) => {
                json.extend(number.as_bytes());
                let first =
                    if has_decimal_comma { &mut self.with_comma } else { &mut self.with_point };
                if first.is_none() && cell.contains(['.', ',']) {
                    *first = Some(cell.to_owned());
                    return self.refuse_a_mix();
                }
            }
            (None, Some(word)) => json.extend(word.as_bytes()),
            (None, None) if cell.is_empty() => json.extend(b"null"),
            (None, None) => {
                self.quoted.clear();
                push_quoted(&mut self.quoted, cell);
                json.extend(self.quoted.as_bytes());
            }
        }
        Ok(())
    }

    fn refuse_a_mix(&self) -> Result<(), String> {
        match (&self.with_point, &self.with_comma) {
            (Some(point), Some(comma)) => Err(format!(
                "this file has both {point} and {comma}, so the point or the comma must separate thousands or a pair; save it with one decimal mark and no thousands separator"
            )),
            _ => Ok(()),
        }
    }
}
