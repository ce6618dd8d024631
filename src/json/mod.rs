//! Reading users' JSON and TOML, and writing our JSON.

mod invalid;
mod parse;
mod path;
mod serialize;
mod toml_file;
mod value;
mod write;

pub use invalid::{Invalid, suggestion, unknown_keys};
pub use parse::{ParseError, parse, parse_first};
pub use path::{push_index, push_key};
pub use serialize::to_value;
pub use toml_file::{TomlFile, parse_toml_value, to_toml};
pub use value::{Number, Value};

/// How deep arrays and objects may nest in any file.
pub const MAX_DEPTH: usize = 128;
