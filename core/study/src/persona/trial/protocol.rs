//! Where a run that predicts departs from an ordinary comparison.

use std::sync::Arc;

use sealbook_ledger::{Hash, Lookup, Result, refused};
use sealbook_stats::Progress;

use super::{LabelStage, Prediction, Trial, as_burst};
use crate::run::analysis::{Design, Evidence, Grid, Results, correct_family, summarise};
use crate::run::labels::LabelRow;
use crate::run::model::{Flaw, Work};
use crate::run::rating::{QuestionSection, RatingUnit, Ratings};
use crate::run::{Cell, Labeller, OutputStatus, Run, RunProtocol, ScoreTable};

impl RunProtocol for Trial {
    /// A case's context holds the real messages of earlier cases.
    fn seals_cases(&self) -> bool {
        true
    }

    fn check_cases_at_hand(&self, run: &Run) -> Result<()> {
        run.check_furnished()
    }

    fn check_may_import(&self) -> Result<()> {
        Err(refused!("lab-not-here"))
    }

    fn flaw_of_output(&self, text: &str) -> Option<Flaw> {
        let prediction = Prediction::read(text, self.confidence);
        prediction.is_none().then_some(Flaw::UnsoundPrediction)
    }

    fn check_sealable(&self, run: &Run) -> Result<()> {
        run.check_final_predictions()
    }

    fn units_for_people(&self, run: &Run, section: QuestionSection) -> Vec<RatingUnit> {
        let stage = if section.with_reference {
            LabelStage::Adequacy
        } else {
            LabelStage::Message
        };
        run.cells_for_people(self, stage)
            .into_iter()
            .map(RatingUnit::of)
            .collect()
    }

    fn can_show(&self, run: &Run, cell: &Cell) -> bool {
        run.has_usable_output(cell) || run.is_actual(cell)
    }

    /// The first message, or beside the reference all of them.
    fn shown_output(&self, run: &Run, cell: &Cell, with_reference: bool) -> Option<String> {
        let messages = if run.is_actual(cell) {
            self.actual.get(&cell.case)?.clone()
        } else {
            run.prediction(cell)?.plan.answer_predicted
        };
        if with_reference {
            Some(as_burst(&messages))
        } else {
            messages.into_iter().next()
        }
    }

    fn labeller(&self) -> Option<&dyn Labeller> {
        if self.labeller.is_some() {
            Some(self)
        } else {
            None
        }
    }

    fn scores_models_apart(&self) -> bool {
        false
    }

    fn score(&self, ratings: &Ratings) -> Result<ScoreTable> {
        let labels = ratings.labels(self);
        let mut table = ScoreTable::empty(ratings.run);
        table.rows = ratings.run.trial_scores(&labels);
        for (cell, labels) in labels {
            table.labels.push(LabelRow { cell, labels });
        }
        Ok(table)
    }

    fn check_scored(&self, ratings: &Ratings, _table: &ScoreTable) -> Result<()> {
        ratings.check_labelled()
    }

    /// A lab selects by its own rules, so there is no verdict.
    fn analyse(&self, _run: &Run, design: &Design, grid: &Grid, progress: Progress) -> Results {
        let mut results = summarise(design, grid, progress);
        if !self.is_final {
            return results;
        }

        // P* against the baseline and against P0 are the family. P0 against the baseline is not
        // tested.
        let by_metric = results.contrasts.chunks_mut(design.pairs().len());
        for (metric, contrasts) in by_metric.enumerate() {
            correct_family(&mut contrasts[1..], |contrast| {
                (contrast.p_value, grid.noise(metric))
            });
            contrasts[0].significant = false;
            contrasts[0].p_adjusted = None;
        }
        results
    }

    fn evidence(&self) -> Option<Evidence> {
        Some(self.evidence)
    }

    fn evaluated(&self, scores: Hash, blobs: Lookup) -> Result<Option<Arc<dyn RunProtocol>>> {
        let table: ScoreTable = blobs.plain(scores)?;
        let labels = table.labels.into_iter().map(|row| (row.cell, row.labels));
        Ok(Some(Arc::new(Self {
            labels: labels.collect(),
            scores: table.rows,
            ..self.clone()
        })))
    }
}

impl Run {
    /// A lab's run has no contexts while the vault lacks their scenes.
    pub fn check_furnished(&self) -> Result<()> {
        if self.case_files.iter().all(|file| file.table.is_some()) {
            Ok(())
        } else {
            Err(refused!("lab-vault-lacks-chat"))
        }
    }

    /// A final test is opened once, so it waits until most of each condition's predictions can be
    /// scored.
    pub fn check_final_predictions(&self) -> Result<()> {
        if !self.is_guarded_final() {
            return Ok(());
        }
        for condition in &self.plan.conditions {
            let outputs = self
                .outputs
                .iter()
                .filter(|(cell, _)| cell.condition == condition.name);
            let total = outputs.clone().count();
            let count = outputs
                .filter(|(_, output)| output.status != OutputStatus::Ok)
                .count();
            if 2 * count > total {
                return Err(refused!(
                    "final-predictions-unusable",
                    condition = condition.name,
                    count = count,
                    total = total
                ));
            }
        }
        Ok(())
    }

    /// Nor is it scored, without a stated reason, while most labels of a kind cannot be read.
    pub fn check_final_labels(&self) -> Result<()> {
        if self.is_guarded_final() && self.mostly_unusable(Work::Judge).contains(&true) {
            return Err(refused!(
                "final-labels-unusable",
                count = self.unusable_calls().len()
            ));
        }
        Ok(())
    }

    fn is_guarded_final(&self) -> bool {
        self.may_recover() && self.trial().is_some_and(|trial| trial.is_final)
    }
}
