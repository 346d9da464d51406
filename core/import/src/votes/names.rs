//! Numbers for names, so that a vote holds no text.

use rustc_hash::FxHashMap;
use sealbook_messages::tr;

use crate::names::roles::folded;

/// Numbers each distinct name, from 0, in the order in which they come.
#[derive(Default)]
pub(super) struct NameNumbers<'a> {
    numbers: FxHashMap<&'a str, u32>,
    names: Vec<&'a str>,
}

/// Names in the order of their bytes.
pub(super) struct SortedNames<'a> {
    names: Vec<&'a str>,
    /// By the number that a name had.
    places: Vec<u32>,
}

impl<'a> NameNumbers<'a> {
    pub fn number(&mut self, name: &'a str) -> u32 {
        *self.numbers.entry(name).or_insert_with(|| {
            self.names.push(name);
            self.names.len() as u32 - 1
        })
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// The name that is spelt so, or else the only one that differs in letter case alone.
    pub fn find(&self, text: &str) -> Option<u32> {
        if let Some(&number) = self.numbers.get(text) {
            return Some(number);
        }
        let text = folded(text);
        let mut alike = (0..self.len()).filter(|&number| folded(self.names[number]) == text);
        let first = alike.next()?;
        alike.next().is_none().then_some(first as u32)
    }

    /// A note on two names that read alike, which is more often a slip than two systems.
    pub fn look_alikes(&self) -> Option<String> {
        let mut spellings = FxHashMap::default();
        self.names.iter().find_map(|&name| {
            let first = spellings.insert(folded(name), name)?;
            Some(tr!("votes-note-look-alike", first = first, second = name))
        })
    }

    pub fn sorted(self, is_kept: impl Fn(usize) -> bool) -> SortedNames<'a> {
        let mut order: Vec<(&str, usize)> = self.names.into_iter().zip(0..).collect();
        let mut places = vec![0; order.len()];
        order.retain(|&(_, number)| is_kept(number));
        order.sort_unstable();
        for (&(_, number), place) in order.iter().zip(0..) {
            places[number] = place;
        }
        SortedNames {
            names: order.into_iter().map(|(name, _)| name).collect(),
            places,
        }
    }
}

impl SortedNames<'_> {
    pub fn place_of(&self, number: u32) -> u32 {
        self.places[number as usize]
    }

    pub fn to_strings(&self) -> Vec<String> {
        self.names.iter().map(|&name| name.to_owned()).collect()
    }
}
