//! The lab as an adapter: one request in, one reply out.

use super::operations::{Component, OPERATIONS, Operation};
use crate::diagnostic::suggestion;
use crate::input::parse;
use crate::text::{counted, shorten};
use crate::value::{Number, Value};

/// The reply to one line. A bad request gets an `error` in place of a `result`.
pub fn reply_to(line: &[u8]) -> Value {
    let mut reply = Value::Object(vec![("id".into(), Value::Null)]);
    let request = parse(line).map_err(|error| {
        let is_an_object = line.trim_ascii_start().starts_with(b"{");
        let cause = if is_an_object { &error.message } else { SHAPE };
        format!("not JSON at column {}: {cause}", error.column)
    });
    let result = request.and_then(|request| {
        reply.set("id", request.get("id").cloned().unwrap_or(Value::Null));
        let name = request.get("op").and_then(Value::as_str).ok_or(SHAPE)?;
        if Operation::named(name).is_none() {
            reply.set("unsupported", Value::Bool(true));
        }
        let args = request.get("args").and_then(Value::as_array).ok_or(SHAPE)?;
        calculate(name, &args.iter().map(Value::to_string).collect::<Vec<_>>())
    });
    match result {
        Ok(result) => reply.set("result", result),
        Err(message) => reply.set("error", Value::String(message.into())),
    }
    reply
}

const SHAPE: &str = "a request is an object with a string `op` and a list of numbers `args`";

/// The lab's answer, a list or null, for arguments as they were written.
pub fn calculate(name: &str, words: &[String]) -> Result<Value, String> {
    let operation = Operation::named(name).ok_or_else(|| {
        let names = OPERATIONS.iter().map(|operation| operation.name);
        format!("unknown operation `{}`; {}", shorten(name, 60), suggestion(name, names))
    })?;
    if !operation.takes(words.len()) {
        let (wanted, signature) = (counted(operation.arity(), "number"), operation.signature());
        let more = if operation.takes_a_polygon() { ", and 2 for each further corner" } else { "" };
        return Err(format!("{name} takes {wanted}{more} ({signature}), not {}", words.len()));
    }
    let read = |(word, place): (&String, usize)| {
        Number::round_to_f32(word).filter(|number| number.is_finite()).ok_or_else(|| {
            format!("argument {place} must be a number within ±3.4e38, not {}", shorten(word, 40))
        })
    };
    let args: Vec<f32> = words.iter().zip(1..).map(read).collect::<Result<_, _>>()?;
    let number = |component: Component| Value::Number(component.into());
    let list = |components: Vec<_>| Value::Array(components.into_iter().map(number).collect());
    Ok((operation.answer)(&args).map_or(Value::Null, list))
}
