//! Matching a file's columns of scores to metrics.

use sealbook_import::{CellRow, key};

use super::Measure;

/// Which metric each score of a cell is. The cells of one table have the same columns, so names are
/// matched only where the table changes.
pub struct MetricPositions<'a> {
    keys: Vec<String>,
    columns: Vec<&'a str>,
    metrics: Vec<Option<usize>>,
}

impl<'a> MetricPositions<'a> {
    /// For rows that hold scores of these metrics.
    pub fn new(metrics: &[Measure]) -> Self {
        Self {
            keys: metrics.iter().map(|metric| key(&metric.name)).collect(),
            columns: vec![],
            metrics: vec![],
        }
    }

    /// Each score with its metric's position. `None` is a blank cell.
    pub fn scores_of(&mut self, cell: &CellRow<'a>) -> impl Iterator<Item = (usize, Option<f64>)> {
        let columns = cell.metrics();
        if !columns.clone().eq(self.columns.iter().copied()) {
            self.columns = columns.collect();
            let position = |name: &&str| self.keys.iter().position(|known| *known == key(name));
            self.metrics = self.columns.iter().map(position).collect();
        }
        self.metrics
            .iter()
            .zip(&cell.scores)
            .filter_map(|(metric, (_, value))| Some(((*metric)?, *value)))
    }
}
