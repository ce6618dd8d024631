//! Keeping text from users' files and programs harmless and short wherever it is shown.

use std::borrow::Cow;

/// Whether a character can end a line, steer a terminal, reorder text or make XML ill-formed.
fn is_unsafe(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The text on one line, with every unsafe character spelled as an escape such as `\n`.
pub fn one_line(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_unsafe(letter) { safe.extend(letter.escape_default()) } else { safe.push(letter) }
    }
    Cow::Owned(safe)
}

/// [`one_line`] for a log, where a CI runner would take `##[` anywhere for a command.
pub fn log_line(text: &str) -> String {
    one_line(text).replace("##[", "## [")
}

/// [`one_line`] for each line, with tabs kept.
pub fn printable(text: &str) -> String {
    let line = |line: &str| line.split('\t').map(one_line).collect::<Vec<_>>().join("\t");
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}

/// At most `most` characters, and an ellipsis if that cuts anything.
pub fn shorten(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((cut, _)) => Cow::Owned(format!("{}…", &text[..cut])),
        None => Cow::Borrowed(text),
    }
}

/// A count and its noun: `1 record`, `2 records`.
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Words as a POSIX shell would need them typed.
pub fn shell_words<S: AsRef<str>>(words: &[S]) -> String {
    let quote = |word: &S| {
        let word = one_line(word.as_ref());
        shlex::try_quote(&word).map_or_else(|_| word.to_string(), Cow::into_owned)
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}
