//! Two places in two JSON texts that move together.
//!
//! Most bytes of two traces are the same. Only the first text is scanned there, and the second
//! follows by comparing bytes, which is several times as fast and checks it just as well.

use std::borrow::Cow;

use crate::input::{Malformed, Scalar, Scanner};

/// How far ahead equal bytes are counted. A jump to another item discards the count.
const LOOKAHEAD: usize = 192;

pub struct Cursors<'v> {
    pub a: Scanner<'v>,
    pub b: Scanner<'v>,
    /// How many bytes ahead of both are known to be the same.
    shared: usize,
}

impl<'v> Cursors<'v> {
    pub fn new(a: Scanner<'v>, b: Scanner<'v>) -> Self {
        Self { a, b, shared: 0 }
    }

    /// Call it after moving either one alone.
    pub fn resume(&mut self) {
        self.shared = 0;
    }

    /// Moves `b` as `a` has just moved from `start`, if it has the same bytes and one more.
    #[inline(always)]
    fn follow(&mut self, start: usize) -> bool {
        let length = self.a.at - start;
        if length >= self.shared {
            let (a, b) = (&self.a.text.as_bytes()[start..], &self.b.text.as_bytes()[self.b.at..]);
            self.shared = shared_length(&a[..a.len().min(length + LOOKAHEAD)], b);
            if length >= self.shared {
                self.shared = 0;
                return false;
            }
        }
        self.shared -= length;
        self.b.at += length;
        true
    }

    /// Passes a scalar in each text. `None` if they are spelled the same.
    #[inline(always)]
    pub fn scalars(&mut self) -> Result<Option<[Scalar<'v>; 2]>, Malformed> {
        let start = self.a.at;
        let a = self.a.scalar()?;
        // A count that ends inside the scalar has usually found a difference, so it is not redone.
        if a.text.len() < self.shared {
            self.follow(start);
            return Ok(None);
        }
        self.shared = 0;
        let b = self.b.scalar()?;
        let is_same = a.text.as_bytes().last() == b.text.as_bytes().last() && a.text == b.text;
        Ok((!is_same).then_some([a, b]))
    }

    #[inline(always)]
    pub fn next_items(&mut self, first: bool) -> Result<[bool; 2], Malformed> {
        let start = self.a.at;
        let a = self.a.next_item(first)?;
        Ok([a, if self.follow(start) { a } else { self.b.next_item(first)? }])
    }

    /// The next key of the first text, and that of the second if it is not the same.
    #[inline(always)]
    pub fn next_keys(&mut self, first: bool) -> Result<(Key<'v>, Option<Key<'v>>), Malformed> {
        let start = self.a.at;
        let a = self.a.next_key(first)?;
        if self.follow(start) {
            return Ok((a, None));
        }
        let b = Some(self.b.next_key(first)?).filter(|b| *b != a);
        Ok((a, b))
    }
}

/// `None` at the end of an object.
pub type Key<'v> = Option<Cow<'v, str>>;

/// How many bytes both start with.
#[inline]
pub fn shared_length(a: &[u8], b: &[u8]) -> usize {
    let mut length = 0;
    for (x, y) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        let unlike = u128::from_le_bytes(*x) ^ u128::from_le_bytes(*y);
        if unlike != 0 {
            return length + unlike.trailing_zeros() as usize / 8;
        }
        length += 16;
    }
    // The last 16 bytes at once, some of them again, since rows of a table are short.
    let end = a.len().min(b.len());
    if let (Some(x), Some(y)) = (a[..end].last_chunk(), b[..end].last_chunk()) {
        let unlike = u128::from_le_bytes(*x) ^ u128::from_le_bytes(*y);
        return end - 16 + unlike.trailing_zeros() as usize / 8;
    }
    a.iter().zip(b).take_while(|(x, y)| x == y).count()
}
