//! The header of a table, whose names are paths: `pos.x` and `pos[0]` nest their values.

use super::row::PADDING;
use crate::value::{Path, Selector, push_quoted};

/// An index past this is taken for part of a name, since the list would be padded up to it.
const LARGEST_INDEX: usize = 999;
const DEEPEST: usize = 16;

/// The JSON of a record, with a gap for each cell.
pub struct Header {
    pub width: usize,
    pub pieces: Vec<Piece>,
    pub pieces_length: usize,
    pub end: String,
}

/// The text before a cell, with spare bytes after its `length`, and the cell's column.
pub struct Piece {
    pub padded: Vec<u8>,
    pub length: usize,
    pub column: usize,
}

#[derive(Default)]
enum Node {
    #[default]
    Unused,
    Column(usize),
    Array(Vec<Node>),
    Object(Vec<(String, Node)>),
}

impl Header {
    pub fn parse(names: &[&str]) -> Result<Self, String> {
        let mut root = Node::Object(Vec::new());
        for (column, name) in names.iter().enumerate() {
            let name = if column == 0 { name.trim_start_matches(['#', ' ']) } else { name };
            let is_usable = |path: &Path| match &path.0[..] {
                [Selector::Key(first), rest @ ..] => {
                    rest.len() < DEEPEST
                        && !first.ends_with(' ')
                        && (rest.is_empty() || !names.contains(&first.as_str()))
                        && rest.iter().all(|step| {
                            matches!(step, Selector::Key(_) | Selector::Index(..=LARGEST_INDEX))
                        })
                }
                _ => false,
            };
            let whole =
                || if name.is_empty() { format!("column {}", column + 1) } else { name.to_owned() };
            let path = Path::parse(name)
                .ok()
                .filter(is_usable)
                .unwrap_or_else(|| Path(vec![Selector::Key(whole())]));
            root.place(&path.0, column).ok_or_else(|| {
                format!("the column `{name}` has the same name as an earlier one, or clashes with it; rename one")
            })?;
        }
        let mut header =
            Self { width: names.len(), pieces: Vec::new(), pieces_length: 0, end: String::new() };
        header.write(&root);
        header.pieces_length = header.pieces.iter().map(|piece| piece.length).sum();
        Ok(header)
    }

    fn write(&mut self, node: &Node) {
        match node {
            Node::Unused => self.end.push_str("null"),
            &Node::Column(column) => {
                let (length, before) = (self.end.len(), std::mem::take(&mut self.end));
                self.pieces.push(Piece {
                    padded: [before.as_bytes(), &[0; PADDING]].concat(),
                    length,
                    column,
                });
            }
            Node::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.end.push(if index == 0 { '[' } else { ',' });
                    self.write(item);
                }
                self.end.push(']');
            }
            Node::Object(members) => {
                for (index, (key, member)) in members.iter().enumerate() {
                    self.end.push(if index == 0 { '{' } else { ',' });
                    push_quoted(&mut self.end, key);
                    self.end.push(':');
                    self.write(member);
                }
                self.end.push('}');
            }
        }
    }
}

impl Node {
    /// `None` if the place is taken.
    fn place(&mut self, path: &[Selector], column: usize) -> Option<()> {
        if matches!(self, Self::Unused) {
            *self = match path.first() {
                None => Self::Column(column),
                Some(Selector::Index(_)) => Self::Array(Vec::new()),
                Some(_) => Self::Object(Vec::new()),
            };
            if path.is_empty() {
                return Some(());
            }
        }
        let child = match (self, path.first()?) {
            (Self::Array(items), &Selector::Index(index)) => {
                items.resize_with(items.len().max(index + 1), Self::default);
                &mut items[index]
            }
            (Self::Object(members), Selector::Key(key)) => {
                match members.iter().rposition(|(name, _)| name == key) {
                    Some(known) => &mut members[known].1,
                    None => &mut members.push_mut((key.clone(), Self::Unused)).1,
                }
            }
            _ => return None,
        };
        child.place(&path[1..], column)
    }
}
