//! Choosing one candidate of a panel: veto, completeness, dominance, bands, ties.

use std::collections::BTreeSet;

use sealbook_ledger::choices;
use sealbook_stats::ROUNDING;
use serde::Serialize;

use super::effects::Observed;
use super::{SelectionAxis, SelectionPolicy};

/// The slot of the rules that an iteration starts from.
pub const PARENT: &str = "C0";
const MOST_SHADOWS: usize = 3;

/// The parent or a candidate, with its results on a panel.
#[derive(Debug, Clone)]
pub struct Entrant {
    pub id: String,
    /// In code points.
    pub prompt_length: usize,
    pub rules: usize,
    pub cases: Vec<Observed>,
}

choices! {
    /// How a selection ended. It is held while a score is missing, and only descriptive where the
    /// panel is short.
    pub enum SelectionStatus { Selected, Held, DescriptiveOnly }
    /// The steps of a selection, in order.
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

/// One step of a selection, with who left and who remained.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Sieve {
    pub step: SelectionTest,
    pub axis: Option<SelectionAxis>,
    pub removed: Vec<Exit>,
    pub remaining: Vec<String>,
}

/// An entrant that a step removed.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Exit {
    pub id: String,
    /// The cases with a new hard error, or the candidates that beat it.
    pub because: Vec<String>,
}

/// A score that an entrant lacks.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Hole {
    pub candidate: String,
    pub case: String,
    pub axis: SelectionAxis,
}

impl Entrant {
    /// Its result on one case.
    pub fn case(&self, case: &str) -> Option<&Observed> {
        self.cases.iter().find(|observed| observed.case == case)
    }

    /// The sum of [`Observed::gain`], unless a case lacks one.
    pub fn total(&self, axis: SelectionAxis) -> Option<f64> {
        self.cases.iter().map(|case| case.gain(axis)).sum()
    }

    /// The cases on which it makes a hard error that the parent does not.
    pub(super) fn new_hard_errors(&self, parent: &Self, policy: &SelectionPolicy) -> Vec<String> {
        let mut cases = Vec::new();
        for observed in &self.cases {
            if let Some(of_parent) = parent.case(&observed.case)
                && observed.has_new_hard_error(of_parent, policy)
            {
                cases.push(observed.case.clone());
            }
        }
        cases
    }

    fn totals(&self, axes: &[SelectionAxis]) -> Vec<f64> {
        axes.iter().filter_map(|axis| self.total(*axis)).collect()
    }

    /// The ids of the rivals that dominate it.
    fn dominated_by(&self, rivals: &[&Self], axes: &[SelectionAxis]) -> Vec<String> {
        let totals = self.totals(axes);
        let noise = vec![ROUNDING; axes.len()];
        ids_where(rivals, |rival| {
            sealbook_stats::dominates(&rival.totals(axes), &totals, &noise)
        })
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
    /// A selection with no steps, in which nobody is selected.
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

    /// Selects among `entrants`, which include [`PARENT`]. Neither their order nor that of their
    /// cases matters.
    pub fn make(mut entrants: Vec<Entrant>, panel_size: usize, policy: &SelectionPolicy) -> Self {
        // By length first, so that C2 comes before C10.
        entrants
            .sort_by_key(|entrant| (entrant.id != PARENT, entrant.id.len(), entrant.id.clone()));
        for entrant in &mut entrants {
            entrant.cases.sort_by(|a, b| a.case.cmp(&b.case));
        }
        let parent = &entrants[0];
        let axes = policy.axes();
        let mut contenders = Contenders::new(entrants.iter().collect());

        let vetoed = contenders.sieve(SelectionTest::Veto, None, |entrant, _| {
            entrant.new_hard_errors(parent, policy)
        });

        // This step removes nobody: a missing score holds the whole selection.
        contenders.sieve(SelectionTest::Comparable, None, |_, _| vec![]);
        let held = contenders.holes(&axes);
        if contenders.cases().len() != panel_size || !held.is_empty() {
            return Self {
                vetoed,
                steps: contenders.steps,
                held,
                ..Self::of(SelectionStatus::Held)
            };
        }

        let mut frontier = contenders.left.clone();
        frontier.retain(|entrant| entrant.dominated_by(&contenders.left, &axes).is_empty());
        let dominated = contenders.sieve(SelectionTest::Pareto, None, |entrant, rivals| {
            if entrant.id == PARENT {
                vec![]
            } else {
                entrant.dominated_by(rivals, &axes)
            }
        });

        let selected = contenders.rank(policy, panel_size);
        frontier.retain(|entrant| entrant.id != selected);
        Self {
            status: SelectionStatus::Selected,
            selected: Some(selected),
            vetoed,
            dominated,
            shadows: shadows(frontier, policy, panel_size),
            steps: contenders.steps,
            held,
        }
    }
}

/// The best few of the undominated entrants that were not selected, sorted by id.
fn shadows(mut frontier: Vec<&Entrant>, policy: &SelectionPolicy, cases: usize) -> Vec<String> {
    let mut shadows = Vec::new();
    while !frontier.is_empty() && shadows.len() < MOST_SHADOWS {
        let best = Contenders::new(frontier.clone()).rank(policy, cases);
        frontier.retain(|entrant| entrant.id != best);
        shadows.push(best);
    }
    shadows.sort();
    shadows
}

/// Those who remain, in the order of the last tie-break.
struct Contenders<'a> {
    left: Vec<&'a Entrant>,
    steps: Vec<Sieve>,
}

impl<'a> Contenders<'a> {
    fn new(left: Vec<&'a Entrant>) -> Self {
        Self {
            left,
            steps: vec![],
        }
    }

    /// The cases that any of them has a result on.
    fn cases(&self) -> BTreeSet<&'a String> {
        let results = self.left.iter().flat_map(|entrant| &entrant.cases);
        results.map(|observed| &observed.case).collect()
    }

    fn holes(&self, axes: &[SelectionAxis]) -> Vec<Hole> {
        let cases = self.cases();
        let mut holes = Vec::new();
        for entrant in &self.left {
            for &case in &cases {
                let observed = entrant.case(case);
                for &axis in axes {
                    if observed.and_then(|observed| observed.gain(axis)).is_none() {
                        holes.push(Hole {
                            candidate: entrant.id.clone(),
                            case: case.clone(),
                            axis,
                        });
                    }
                }
            }
        }
        holes
    }

    /// Removes, and returns, whoever `against` has something against.
    fn sieve(
        &mut self,
        step: SelectionTest,
        axis: Option<SelectionAxis>,
        against: impl Fn(&Entrant, &[&Entrant]) -> Vec<String>,
    ) -> Vec<String> {
        let mut removed = Vec::new();
        for entrant in &self.left {
            let because = against(entrant, &self.left);
            if !because.is_empty() {
                removed.push(Exit {
                    id: entrant.id.clone(),
                    because,
                });
            }
        }
        let gone: Vec<String> = removed.iter().map(|exit| exit.id.clone()).collect();
        self.left.retain(|entrant| !gone.contains(&entrant.id));

        let remaining = self.left.iter().map(|entrant| entrant.id.clone()).collect();
        self.steps.push(Sieve {
            step,
            axis,
            removed,
            remaining,
        });
        gone
    }

    /// Applies the bands and then breaks ties. Returns the id of the one who is left.
    fn rank(&mut self, policy: &SelectionPolicy, cases: usize) -> String {
        for axis in policy.axes() {
            if let Some(band) = policy.band(axis, cases) {
                self.keep_within_band(axis, band);
            }
        }
        self.keep_smallest(SelectionTest::PromptLength, |entrant| entrant.prompt_length);
        self.keep_smallest(SelectionTest::RuleCount, |entrant| entrant.rules);

        let first = self.left[0].id.clone();
        if self.left.len() > 1 {
            self.sieve(SelectionTest::Id, None, |entrant, _| {
                if entrant.id == first {
                    vec![]
                } else {
                    vec![first.clone()]
                }
            });
        }
        first
    }

    fn keep_within_band(&mut self, axis: SelectionAxis, band: f64) {
        let total = |entrant: &Entrant| entrant.total(axis).expect("no cell is held");
        self.sieve(SelectionTest::Band, Some(axis), |entrant, rivals| {
            ids_where(rivals, |rival| total(rival) - total(entrant) > band)
        });
    }

    fn keep_smallest(&mut self, test: SelectionTest, size: fn(&Entrant) -> usize) {
        if self.left.len() > 1 {
            self.sieve(test, None, |entrant, rivals| {
                ids_where(rivals, |rival| size(rival) < size(entrant))
            });
        }
    }
}

fn ids_where(entrants: &[&Entrant], is_wanted: impl Fn(&Entrant) -> bool) -> Vec<String> {
    let wanted = entrants.iter().filter(|entrant| is_wanted(entrant));
    wanted.map(|entrant| entrant.id.clone()).collect()
}
