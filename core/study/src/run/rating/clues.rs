//! What a rater can notice of an output without judging it, and whether that tells two conditions
//! apart.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_media::{Extent, Media, MediaFormat};

use super::{ShownTurn, TurnKind};

/// A clue gives a pair away when it picks the condition on at least this share of cases, beyond
/// chance.
const TELLING: f64 = 0.75;
/// One that only ever comes from one of the two is certain, so a smaller share will do.
const TELLING_WHEN_CERTAIN: f64 = 0.2;

/// What can tell two conditions apart.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Clue {
    /// The number of characters.
    Length,
    /// The format of the files.
    Format,
    /// The width and height of the images.
    Dimensions,
    /// How long the clips play.
    Duration,
    /// The size of the files.
    Bytes,
    /// Calls of the tool with this name.
    Tool(String),
}

/// Something that an output has more or less of.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Feature {
    Length,
    Tool(String),
    Format(MediaFormat),
    Dimensions(u32, u32),
    Area,
    Duration,
    Bytes,
}

impl Feature {
    fn clue(&self) -> Clue {
        match self {
            Self::Length => Clue::Length,
            Self::Tool(name) => Clue::Tool(name.clone()),
            Self::Format(_) => Clue::Format,
            Self::Dimensions(..) | Self::Area => Clue::Dimensions,
            Self::Duration => Clue::Duration,
            Self::Bytes => Clue::Bytes,
        }
    }

    /// By what factor two amounts must differ for a rater to notice.
    fn noticeable_ratio(&self) -> f64 {
        match self {
            Self::Duration => 1.1,
            Self::Bytes => 1.5,
            _ => 1.0,
        }
    }

    /// Whether an output either has it or has not.
    fn is_mark(&self) -> bool {
        matches!(self, Self::Tool(_) | Self::Format(_) | Self::Dimensions(..))
    }
}

/// The clues of one case under one condition. Replicates are averaged, since they are no further
/// cases.
#[derive(Clone, Default)]
pub(super) struct CaseClues {
    replicates: usize,
    sums: BTreeMap<Feature, f64>,
}

impl CaseClues {
    /// Takes in one replicate's output.
    pub fn add(&mut self, turns: &[ShownTurn]) {
        self.replicates += 1;
        let mut marks = BTreeSet::new();
        for turn in turns {
            if let (TurnKind::ToolCall, Some(name)) = (turn.kind, &turn.name) {
                marks.insert(Feature::Tool(name.clone()));
            }
            let mut length = turn.text.chars().count();
            for (reference, media) in Media::find_in(&turn.text) {
                length -= reference.len();
                self.add_media(media, &mut marks);
            }
            self.count(Feature::Length, length as f64);
        }
        for mark in marks {
            self.count(mark, 1.0);
        }
    }

    fn add_media(&mut self, media: Media, marks: &mut BTreeSet<Feature>) {
        marks.insert(Feature::Format(media.format));
        self.count(Feature::Bytes, media.bytes as f64);
        match media.extent {
            Extent::Pixels { width, height } => {
                marks.insert(Feature::Dimensions(width, height));
                self.count(Feature::Area, f64::from(width) * f64::from(height));
            }
            Extent::Milliseconds(duration) => self.count(Feature::Duration, duration as f64),
        }
    }

    fn count(&mut self, feature: Feature, amount: f64) {
        *self.sums.entry(feature).or_default() += amount;
    }

    fn mean(&self, feature: &Feature) -> f64 {
        self.sums.get(feature).copied().unwrap_or(0.0) / self.replicates as f64
    }
}

/// How one feature falls between two conditions.
#[derive(Default)]
struct FeatureTally {
    /// The cases on which each has noticeably more of it.
    leads: [usize; 2],
    /// Whether each has it at all.
    occurs: [bool; 2],
}

/// The clues that tell two conditions apart, each with the share of cases on which it does.
pub(super) fn telling_clues<'a>(
    cases: impl Iterator<Item = [&'a CaseClues; 2]>,
    alpha: f64,
) -> BTreeMap<Clue, f64> {
    let mut tallies: BTreeMap<&Feature, FeatureTally> = BTreeMap::new();
    let mut count = 0;
    for sides in cases.filter(|sides| sides.iter().all(|side| side.replicates > 0)) {
        count += 1;
        for (side, other) in [(0, 1), (1, 0)] {
            for feature in sides[side].sums.keys() {
                let to_exceed = sides[other].mean(feature) * feature.noticeable_ratio();
                let tally = tallies.entry(feature).or_default();
                tally.leads[side] += usize::from(sides[side].mean(feature) > to_exceed);
                tally.occurs[side] = true;
            }
        }
    }

    let mut telling: BTreeMap<Clue, f64> = BTreeMap::new();
    for (feature, tally) in tallies {
        let told = tally.leads[0].max(tally.leads[1]);
        let share = told as f64 / count as f64;
        let is_beyond_chance = |of: usize| sealbook_stats::wilson(told, of, alpha).lo > 0.5;
        let is_certain = feature.is_mark() && tally.occurs != [true; 2];
        if (share >= TELLING && is_beyond_chance(count))
            || (is_certain && share >= TELLING_WHEN_CERTAIN && is_beyond_chance(told))
        {
            let highest = telling.entry(feature.clue()).or_default();
            *highest = highest.max(share);
        }
    }

    // A file's size follows from any of these, so it would be no news.
    let causes = [Clue::Format, Clue::Dimensions, Clue::Duration];
    if causes.iter().any(|cause| telling.contains_key(cause)) {
        telling.remove(&Clue::Bytes);
    }
    telling
}
