//! How the leaves of a file nest into objects, lists and maps.

use std::ops::Range;

use parquet::basic::{ConvertedType, Repetition};
use parquet::schema::types::Type;
use sealbook_ledger::{Result, bad_input, limits};

/// A member of an object.
pub struct NamedNode {
    pub name: String,
    pub node: SchemaNode,
}

pub struct SchemaNode {
    /// The leaves under it, of which there is at least one unless it is a counter.
    pub leaves: Range<usize>,
    /// Below this definition level, it is null.
    pub definition: i16,
    pub nesting: Nesting,
}

pub enum Nesting {
    Leaf,
    Object(Vec<NamedNode>),
    List(Levels, Box<SchemaNode>),
    /// With its key, which is a leaf, and its value.
    Map(Levels, Box<[SchemaNode; 2]>),
    /// It is not stored, and goes up by `step` in each row.
    Counter {
        start: i64,
        step: i64,
    },
}

/// The levels at which something is present, and at which it repeats.
#[derive(Clone, Copy, Default)]
pub struct Levels {
    pub definition: i16,
    pub repetition: i16,
}

/// The members of a row.
pub fn fields(root: &Type) -> Result<Vec<NamedNode>> {
    if is_deeper_than(root, limits::JSON_DEPTH) {
        return Err(bad_input!("json-too-deep", limit = limits::JSON_DEPTH));
    }
    Ok(SchemaWalk::default().members(root, Levels::default()))
}

fn is_deeper_than(field: &Type, depth: usize) -> bool {
    children(field)
        .iter()
        .any(|child| depth == 0 || is_deeper_than(child, depth - 1))
}

#[derive(Default)]
struct SchemaWalk {
    next_leaf: usize,
}

impl SchemaWalk {
    fn members(&mut self, group: &Type, levels: Levels) -> Vec<NamedNode> {
        let mut members = Vec::new();
        for child in children(group) {
            let node = self.field(child, levels);
            if !node.leaves.is_empty() {
                let name = child.name().to_owned();
                members.push(NamedNode { name, node });
            }
        }
        members
    }

    fn field(&mut self, field: &Type, outer: Levels) -> SchemaNode {
        if is_repeated(field) {
            let inner = outer.repeated();
            let item = self.content(field, inner);
            return SchemaNode {
                leaves: item.leaves.clone(),
                definition: outer.definition,
                nesting: Nesting::List(inner, item.into()),
            };
        }
        let levels = Levels {
            definition: outer.definition + i16::from(field.is_optional()),
            ..outer
        };
        self.content(field, levels)
    }

    /// A field, once it is known to be present at these levels.
    fn content(&mut self, field: &Type, levels: Levels) -> SchemaNode {
        let first_leaf = self.next_leaf;
        let nesting = self.nesting(field, levels);
        SchemaNode {
            leaves: first_leaf..self.next_leaf,
            definition: levels.definition,
            nesting,
        }
    }

    fn nesting(&mut self, field: &Type, levels: Levels) -> Nesting {
        if field.is_primitive() {
            self.next_leaf += 1;
            return Nesting::Leaf;
        }
        let annotation = field.get_basic_info().converted_type();
        let entries = match children(field) {
            [entries] if annotation != ConvertedType::NONE && is_repeated(entries) => entries,
            _ => return Nesting::Object(self.members(field, levels)),
        };

        let inner = levels.repeated();
        // Early writers put no group around an item, and gave the item one of these names.
        let is_item = entries.name() == "array" || entries.name().ends_with("_tuple");
        let item = match children(entries) {
            [key, value] if annotation != ConvertedType::LIST && is_key(key) => {
                let pair = [self.field(key, inner), self.field(value, inner)];
                return Nesting::Map(inner, pair.into());
            }
            [item] if !is_item => self.field(item, inner),
            _ => self.content(entries, inner),
        };
        Nesting::List(inner, item.into())
    }
}

impl Levels {
    fn repeated(self) -> Self {
        Self {
            definition: self.definition + 1,
            repetition: self.repetition + 1,
        }
    }
}

fn children(field: &Type) -> &[std::sync::Arc<Type>] {
    if field.is_group() {
        field.get_fields()
    } else {
        &[]
    }
}

fn is_repeated(field: &Type) -> bool {
    let info = field.get_basic_info();
    info.has_repetition() && info.repetition() == Repetition::REPEATED
}

fn is_key(field: &Type) -> bool {
    field.is_primitive() && !field.is_optional() && !is_repeated(field)
}
