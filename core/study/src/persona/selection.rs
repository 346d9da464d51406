//! Choosing one candidate of a panel: veto, completeness, dominance, bands, ties.

use std::collections::BTreeSet;

use sealbook_ledger::choices;
use sealbook_stats::ROUNDING;
use serde::Serialize;

use super::effects::Observed;
use super::{SelectionAxis, SelectionPolicy};

pub const PARENT: &str = "C0";
const MOST_SHADOWS: usize = 3;

#[derive(Debug, Clone)]
pub struct Entrant {
    pub id: String,
    /// In code points.
    pub prompt_length: usize,
    pub rules: usize,
    pub cases: Vec<Observed>,
}

choices! {
    pub enum SelectionStatus { Selected, Held, DescriptiveOnly }
    pub enum SelectionTest { Veto, Comparable, Pareto, Band, PromptLength, RuleCount, Id }
}

/// Recorded in the ledger, and the shape of `persona select --json`.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Selection {
    pub status: SelectionStatus,
    pub selected: Option<String>,
    pub vetoed: Vec<String>,
    pub dominated: Vec<String>,
    pub shadows: Vec<String>,
    pub steps: Vec<Sieve>,
    /// The cells without a value that hold the selection up.
    pub held: Vec<Hole>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Sieve {
    pub step: SelectionTest,
    pub axis: Option<SelectionAxis>,
    pub removed: Vec<Exit>,
    pub remaining: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Exit {
    pub id: String,
    /// The cases with a new hard error, or the candidates that beat it.
    pub because: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Hole {
    pub candidate: String,
    pub case: String,
    pub axis: SelectionAxis,
}

impl Entrant {
    pub fn case(&self, case: &str) -> Option<&Observed> {
        self.cases.iter().find(|own| own.case == case)
    }

    /// The sum of [`Observed::gain`], unless a case lacks one.
    pub fn total(&self, axis: SelectionAxis) -> Option<f64> {
        self.cases.iter().map(|case| case.gain(axis)).sum()
    }
}

impl SelectionPolicy {
    pub(super) fn axes(&self) -> Vec<SelectionAxis> {
        SelectionAxis::ALL
            .iter()
            .copied()
            .filter(|axis| !self.axes_off.contains(axis))
            .collect()
    }

    /// In the units of [`Entrant::total`].
    fn band(&self, axis: SelectionAxis, cases: usize) -> Option<f64> {
        match axis {
            SelectionAxis::Primary => Some(self.primary_band.into()),
            SelectionAxis::LengthError => {
                self.length_band.map(|band| band * cases as f64 + ROUNDING)
            }
            SelectionAxis::CountError => self.count_band.map(|band| band * cases as f64 + ROUNDING),
            _ => Some(self.adequacy_band.into()),
        }
    }
}

impl Selection {
    pub fn of(status: SelectionStatus) -> Self {
        Self {
            status,
            selected: None,
            vetoed: vec![],
            dominated: vec![],
            shadows: vec![],
            steps: vec![],
            held: vec![],
        }
    }

    /// `entrants` include [`PARENT`]. Neither their order nor that of their cases matters.
    pub fn make(mut entrants: Vec<Entrant>, panel_size: usize, policy: &SelectionPolicy) -> Self {
        // By length first, so that C2 comes before C10.
        entrants.sort_by_key(|own| (own.id != PARENT, own.id.len(), own.id.clone()));
        for own in entrants.iter_mut() {
            own.cases.sort_by(|a, b| a.case.cmp(&b.case));
        }
        let parent = &entrants[0];
        let axes = policy.axes();
        let mut selection = Self::of(SelectionStatus::Held);
        let mut field = Contenders {
            left: entrants.iter().collect(),
            steps: vec![],
        };

        selection.vetoed = field.sieve(SelectionTest::Veto, None, |own, _| {
            let is_new = |case: &&Observed| {
                parent
                    .case(&case.case)
                    .is_some_and(|theirs| case.has_new_hard_error(theirs, policy))
            };
            own.cases
                .iter()
                .filter(is_new)
                .map(|case| case.case.clone())
                .collect()
        });
        let cases: BTreeSet<&String> = field
            .left
            .iter()
            .flat_map(|own| &own.cases)
            .map(|own| &own.case)
            .collect();
        for (own, case) in field
            .left
            .iter()
            .flat_map(|own| cases.iter().map(move |case| (own, case)))
        {
            let lacking = axes.iter().filter(|axis| {
                own.case(case)
                    .and_then(|found| found.gain(**axis))
                    .is_none()
            });
            selection.held.extend(lacking.map(|&axis| Hole {
                candidate: own.id.clone(),
                case: (*case).clone(),
                axis,
            }));
        }
        field.sieve(SelectionTest::Comparable, None, |_, _| vec![]);
        if cases.len() != panel_size || !selection.held.is_empty() {
            return Self {
                steps: field.steps,
                ..selection
            };
        }

        let point = |own: &Entrant| {
            axes.iter()
                .filter_map(|axis| own.total(*axis))
                .collect::<Vec<_>>()
        };
        let noise = vec![ROUNDING; axes.len()];
        let betters = |own: &Entrant, all: &[&Entrant]| {
            ids(all
                .iter()
                .filter(|other| sealbook_stats::dominates(&point(other), &point(own), &noise)))
        };
        let mut frontier: Vec<&Entrant> = field
            .left
            .iter()
            .copied()
            .filter(|own| betters(own, &field.left).is_empty())
            .collect();
        selection.dominated = field.sieve(SelectionTest::Pareto, None, |own, all| {
            if own.id == PARENT {
                vec![]
            } else {
                betters(own, all)
            }
        });
        let selected = field.rank(policy, panel_size);

        frontier.retain(|own| own.id != selected);
        while !frontier.is_empty() && selection.shadows.len() < MOST_SHADOWS {
            let next = Contenders {
                left: frontier.clone(),
                steps: vec![],
            }
            .rank(policy, panel_size);
            frontier.retain(|own| own.id != next);
            selection.shadows.push(next);
        }
        selection.shadows.sort();
        Self {
            status: SelectionStatus::Selected,
            selected: Some(selected),
            steps: field.steps,
            ..selection
        }
    }
}

/// Those who remain, in the order of the last tie-break.
struct Contenders<'a> {
    left: Vec<&'a Entrant>,
    steps: Vec<Sieve>,
}

impl Contenders<'_> {
    /// Removes, and returns, whoever `against` has something against.
    fn sieve(
        &mut self,
        step: SelectionTest,
        axis: Option<SelectionAxis>,
        against: impl Fn(&Entrant, &[&Entrant]) -> Vec<String>,
    ) -> Vec<String> {
        let exits = self.left.iter().map(|own| Exit {
            id: own.id.clone(),
            because: against(own, &self.left),
        });
        let removed: Vec<Exit> = exits.filter(|exit| !exit.because.is_empty()).collect();
        let gone: Vec<String> = removed.iter().map(|exit| exit.id.clone()).collect();
        self.left.retain(|own| !gone.contains(&own.id));
        self.steps.push(Sieve {
            step,
            axis,
            removed,
            remaining: ids(self.left.iter()),
        });
        gone
    }

    /// The bands, then the ties.
    fn rank(&mut self, policy: &SelectionPolicy, cases: usize) -> String {
        for axis in policy.axes() {
            let Some(band) = policy.band(axis, cases) else {
                continue;
            };
            let total = |own: &Entrant| own.total(axis).expect("no cell is held");
            self.sieve(SelectionTest::Band, Some(axis), |own, all| {
                ids(all.iter().filter(|other| total(other) - total(own) > band))
            });
        }
        type Size = fn(&Entrant) -> usize;
        let sizes: [(SelectionTest, Size); 2] = [
            (SelectionTest::PromptLength, |own| own.prompt_length),
            (SelectionTest::RuleCount, |own| own.rules),
        ];
        for (test, size) in sizes {
            if self.left.len() > 1 {
                self.sieve(test, None, |own, all| {
                    ids(all.iter().filter(|other| size(other) < size(own)))
                });
            }
        }
        if self.left.len() > 1 {
            self.sieve(SelectionTest::Id, None, |own, all| {
                ids(all.iter().take(1).filter(|first| first.id != own.id))
            });
        }
        self.left[0].id.clone()
    }
}

fn ids<'a, 'b: 'a>(entrants: impl Iterator<Item = &'a &'b Entrant>) -> Vec<String> {
    entrants.map(|own| own.id.clone()).collect()
}
