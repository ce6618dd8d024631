//! Reading users' JSON and TOML, and writing our JSON.

mod cause;
mod decode;
mod input;
mod invalid;
mod not_finite;
mod parse;
mod path;
mod read;
mod read_error;
mod serialize;
mod shape;
mod source;
mod token;
mod toml_file;
mod value;
mod write;

pub use decode::decode_text;
pub use invalid::{Invalid, suggestion, unknown_keys};
pub use parse::{ParseError, parse, parse_first};
pub use path::{push_index, push_key};
pub use read::{Layout, Records, read_document, read_settings_file};
pub use read_error::ReadError;
pub use serialize::to_value;
pub use shape::Shape;
pub use source::{Position, Source};
pub use token::Token;
pub use toml_file::{TomlFile, parse_toml_value, to_toml};
pub use value::{Number, Value};

/// How deep arrays and objects may nest in any file.
pub const MAX_DEPTH: usize = 128;

/// The size of the largest document, or line of a trace.
pub const MAX_BYTES: usize = 256 << 20;
