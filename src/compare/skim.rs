//! The fast path for traces: skip equal bytes, and read only the numbers that differ.
//!
//! Most lines of two traces are the same, or the same but for noise. Such lines add nothing to the
//! report, so they need no walk, whatever their layout. A line that may hold anything else is left
//! to the walk, which is why this file never has to say what or where a difference is.

use memchr::memmem;
use simdutf8::basic::from_utf8;

use super::checksum;
use super::cursors::shared_length;
use super::difference::Severity;
use super::number::{Bounds, between_fractions};
use super::tolerance::Tolerance;
use crate::input::plain_float;

pub struct Skim<'t> {
    /// The path of a number is not known here, so it must be within every rule's bounds.
    bounds: Vec<Bounds>,
    tolerance: &'t Tolerance,
}

impl<'t> Skim<'t> {
    pub fn new(tolerance: &'t Tolerance) -> Self {
        Self { bounds: tolerance.distinct_bounds(), tolerance }
    }

    /// Whether two lines look whole and differ at most by tolerated errors no worse than `worst`.
    /// With no `worst`, they must be identical.
    pub fn finds_nothing(&self, [a, b]: [&[u8]; 2], worst: Option<Severity>) -> bool {
        let Glance { looks_whole, is_plain } = Glance::at(a);
        // An escape could spell a checksum's key in another way.
        let is_readable =
            || is_plain || from_utf8(a).is_ok() && memmem::find(a, b"\\u00").is_none();
        looks_whole
            && match worst {
                Some(worst) if is_readable() => self.differ_by_noise([a, b], worst).is_some(),
                _ => a == b,
            }
    }

    fn differ_by_noise(&self, [a, b]: [&[u8]; 2], worst: Severity) -> Option<()> {
        let (mut in_a, mut in_b) = (0, 0);
        loop {
            let shared = shared_length(&a[in_a..], &b[in_b..]);
            if in_a + shared == a.len() {
                return (in_b + shared == b.len()).then_some(());
            }
            let skipped = &a[in_a..in_a + number_start(&a[in_a..in_a + shared])?];
            // With no quote or brace since the last number, it is still under the same key.
            if let Some(end) = memchr::memrchr2(b'"', b'}', skipped) {
                self.key_allows_noise(skipped, end).then_some(())?;
            }
            let (x, y);
            let starts = [in_a + skipped.len(), in_b + skipped.len()];
            ((x, in_a), (y, in_b)) = (plain_float(a, starts[0])?, plain_float(b, starts[1])?);
            let texts = [&a[starts[0]..in_a], &b[starts[1]..in_b]];
            let is_noise = |bounds: &Bounds| {
                between_fractions([x, y], texts, bounds.f32).is_some_and(|gap| {
                    gap.is_none_or(|gap| {
                        bounds.allow(&gap)
                            && (worst.beyond_bounds || Some(gap.error) <= worst.error)
                    })
                })
            };
            self.bounds.iter().all(is_noise).then_some(())?;
        }
    }

    /// Whether `text[end]` closes a key, and one that names neither a checksum nor an item.
    #[inline]
    fn key_allows_noise(&self, text: &[u8], end: usize) -> bool {
        let (up_to_key, after) = text.split_at(end);
        // No letter comes before an opening or an escaped quote, so the number is in no string.
        matches!(after, [b'"', b':', ..])
            && up_to_key.last().is_some_and(|last| last.is_ascii_alphanumeric() || *last == b'_')
            && !checksum::ends_in_a_word(up_to_key)
            && self.tolerance.match_fields.iter().all(|field| !field.may_end_in(up_to_key))
    }
}

/// Where the number starts that `text` ends in or just before. `None` unless a value can start there.
#[inline]
fn number_start(text: &[u8]) -> Option<usize> {
    let (mut end, each) = (text.len(), |byte| u64::from_le_bytes([byte; 8]));
    // Eight bytes at a time, from `-` to `9`. That takes in `/`, which then fails to parse.
    while let Some(word) = text[..end].last_chunk().map(|word| u64::from_le_bytes(*word)) {
        let low = word & each(0x7F);
        let is_inside = (low + each(0x80 - 0x2D)) & !(low + each(0x80 - 0x3A)) & !word;
        let count = (!is_inside & each(0x80)).leading_zeros() as usize / 8;
        end -= count;
        if count < 8 {
            break;
        }
    }
    let before = text[..end]
        .iter()
        .rposition(|byte| !matches!(byte, b'0'..=b'9' | b'.' | b'-' | b'+' | b'e' | b'E'))?;
    matches!(text[before], b':' | b',' | b'[' | b' ').then_some(before + 1)
}

/// What one pass over a line's bytes tells.
struct Glance {
    /// A crash message and a line cut short both fail this.
    looks_whole: bool,
    /// It is ASCII, with no backslash.
    is_plain: bool,
}

impl Glance {
    fn at(line: &[u8]) -> Self {
        // Byte-sized sums with no branch, so that the compiler takes many bytes at a time.
        let (mut open, mut unusual) = (0_u8, 0_u8);
        for &byte in line {
            open = open.wrapping_add((byte == b'{').into()).wrapping_sub((byte == b'}').into());
            unusual |= if byte == b'\\' { 0xFF } else { byte };
        }
        let is_object =
            matches!(line, [b'{', .., b'}']) && line[1..].trim_ascii_start().starts_with(b"\"");
        Self { looks_whole: is_object && open == 0, is_plain: unusual.is_ascii() }
    }
}
