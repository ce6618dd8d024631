//! Finding a program's result among the banners on its stdout.

use crate::json::{ParseError, Value, parse_first};

/// The last JSON object, or why the last thing that set out to be one is broken.
///
/// An object that starts a line wins over one that follows other text, as in a log message.
pub(super) fn last_object(stdout: &[u8]) -> Option<Result<Value, ParseError>> {
    // The last place of each kind: after other text, and at the start of a line.
    let (mut last, mut from) = ([None, None], 0);
    while let Some(start) = memchr::memchr(b'{', &stdout[from..]).map(|offset| from + offset) {
        from = start + 1;
        if !matches!(stdout[from..].trim_ascii_start().first(), None | Some(b'"' | b'\'' | b'}')) {
            continue;
        }
        let before = stdout[..start].iter().rev().find(|byte| !b" \t".contains(byte));
        let starts_a_line = matches!(before, None | Some(b'\n' | b'\r'));
        // All up to the matching brace is skipped, so a part is never taken for the whole.
        let end = if starts_a_line { stdout.len() } else { line_end(stdout, start) };
        from = start + extent(&stdout[start..end]);
        last[usize::from(starts_a_line)] = Some(start);
    }
    let start = last[1].or(last[0])?;
    let lines_before = memchr::memchr_iter(b'\n', &stdout[..start]).count();
    let parsed = parse_first(&stdout[start..]).map(|(value, _)| value);
    Some(parsed.map_err(|error| ParseError { line: error.line + lines_before, ..error }))
}

fn line_end(text: &[u8], from: usize) -> usize {
    memchr::memchr(b'\n', &text[from..]).map_or(text.len(), |offset| from + offset)
}

/// The length up to the brace that closes the first, or all of it.
fn extent(text: &[u8]) -> usize {
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    for (index, byte) in text.iter().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' if in_string => escaped = true,
            b'"' => in_string = !in_string,
            b'{' if !in_string => depth += 1,
            b'}' if !in_string && depth == 1 => return index + 1,
            b'}' if !in_string => depth -= 1,
            _ => {}
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(stdout: &str) -> Option<Result<String, usize>> {
        last_object(stdout.as_bytes())
            .map(|parsed| parsed.map(|value| value.to_string()).map_err(|error| error.line))
    }

    #[test]
    fn banners_and_earlier_objects_are_passed_over() {
        let result = Some(Ok(r#"{"a":{"b":"}"}}"#.to_owned()));
        assert_eq!(
            found(
                "Engine {v3}\n{\"progress\":1}\n{\n \"a\":\n {\"b\": \"}\"}\n}\nbye {\"ms\":3}\n"
            ),
            result
        );
        assert_eq!(found("loading...{\"a\":{\"b\":\"}\"}}"), result);
        assert_eq!(found("Engine {v3}\n[1]\n"), None);
    }

    #[test]
    fn a_broken_last_object_is_not_replaced_by_an_earlier_or_inner_one() {
        assert_eq!(found("{\"progress\":1}\n{\"a\": 1,"), Some(Err(2)));
        assert_eq!(found("{\"a\": oops, \"b\":\n{\"c\":1}\n}"), Some(Err(1)));
        assert_eq!(found("{\"progress\":1}\n{'a': 1}\n"), Some(Err(2)));
    }
}
