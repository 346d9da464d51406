//! Conditions in order, each with the ranks that the data cannot rule out.

use serde_json::json;

use super::{Readout, titled};
use crate::catalogue::{code, some_of};
use crate::report::chart::{Figure, Forest, ForestRow};
use crate::report::number::span;
use crate::report::{Analysis, Table, Tone};
use crate::run::analysis::{Design, Estimate, contrasts, correct_family, means};
use crate::stats::Progress;
use crate::{Result, bad_input, limits, tr};

struct Standing<'a> {
    name: &'a String,
    mean: Estimate,
    /// By the means, then the best and the worst that it could hold.
    ranks: [usize; 3],
    like: Vec<&'a String>,
}

impl Analysis {
    pub(super) fn leaderboard(&self, metric: usize, progress: Progress) -> Result<Readout> {
        let design = Design { all_pairs: true, ..self.design.of_metric(metric) };
        let (names, measure) = (&design.conditions, &design.metrics[0]);
        if !(2..=limits::RANKED).contains(&names.len()) {
            return Err(bad_input!("leaderboard-size", limit = limits::RANKED));
        }
        let is_shared =
            |case: usize| (0..names.len()).all(|own| self.grid.series(metric, own).scores[case].value().is_some());
        let (grid, pairs) = (self.grid.part(metric, is_shared).without_duels(), design.pairs());
        let means: Option<Vec<Estimate>> = means(&design, &grid).into_iter().collect();
        let means = means.ok_or_else(|| bad_input!("leaderboard-no-cases", metric = measure.name))?;
        // A sampled p is at least 1 / (B + 1), which among many pairs could never pass Holm's first step.
        let flips = ((4.0 * pairs.len() as f64 / design.alpha) as u32).clamp(design.resamples, limits::RESAMPLES);
        let mut family = contrasts(&design, &grid, flips, progress);
        correct_family(&mut family, |contrast| (contrast.p_value, grid.noise(0)));

        let gain = |own: usize| measure.direction.gain(means[own].mean);
        let standing = |own: usize| {
            let others = pairs.iter().zip(&family).filter(|((a, b), _)| [*a, *b].contains(&own));
            let others = others.map(|((a, b), contrast)| (a + b - own, contrast.significant));
            let (apart, like): (Vec<_>, Vec<_>) = others.partition(|(_, is_apart)| *is_apart);
            let above = apart.iter().filter(|(other, _)| gain(*other) > gain(own)).count();
            let rank = 1 + (0..names.len()).filter(|&other| gain(other) > gain(own) + grid.noise(0)).count();
            let ranks = [rank, 1 + above, names.len() - (apart.len() - above)];
            Standing {
                name: &names[own],
                mean: means[own],
                ranks,
                like: like.into_iter().map(|(other, _)| &names[other]).collect(),
            }
        };
        let mut board: Vec<Standing> = (0..names.len()).map(standing).collect();
        board.sort_by_key(|own| own.ranks);
        Ok(self.board_readout(metric, &board, grid.cases.len()))
    }

    fn board_readout(&self, metric: usize, board: &[Standing], n: usize) -> Readout {
        let (report, summary) = (&self.report, &self.report.results.metrics[metric]);
        let (scale, name) = (report.scale(&summary.name), &summary.name);
        let interval = |own: &Standing| span(own.mean.ci_lo, own.mean.ci_hi, |end| scale.value(end));
        let ranks = |&Standing { ranks: [_, best, worst], .. }: &Standing| {
            if best == worst { best.to_string() } else { tr!("span", lo = best, hi = worst) }
        };
        let row = |own: &Standing| {
            let like = if own.like.is_empty() { "—".to_owned() } else { some_of(&own.like) };
            [own.name.clone(), own.ranks[0].to_string(), ranks(own), scale.value(own.mean.mean), interval(own), like]
        };
        let columns = [
            tr!("column-condition"),
            tr!("column-rank"),
            tr!("column-ranks"),
            tr!("column-mean"),
            tr!("column-interval", level = report.level()),
            tr!("column-like"),
        ];
        let line = |own: &Standing| ForestRow {
            label: tr!("leaderboard-row", name = own.name, ranks = ranks(own)),
            at: Some(scale.shown(own.mean.mean)),
            ends: own.mean.ci_lo.zip(own.mean.ci_hi).map(|ends| <[f64; 2]>::from(ends).map(|end| scale.shown(end))),
            figures: [scale.value(own.mean.mean), interval(own)],
            tone: if own.ranks[1] == 1 { Tone::Good } else { Tone::Unsure },
            text: format!("{}: {} ({})", own.name, scale.value(own.mean.mean), interval(own)),
        };
        let caption = vec![
            tr!("pareto-x-axis", metric = name, direction = code(&summary.direction)),
            tr!("leaderboard-legend", n = n, level = report.level()),
        ];
        let leaders: Vec<&String> = board.iter().filter(|own| own.ranks[1] == 1).map(|own| own.name).collect();
        let left_out = self.grid.cases.len() - n;
        let json = |Standing { name, mean, ranks: [rank, best, worst], like }: &Standing| json!({"name": name, "mean": mean.mean, "ci_lo": mean.ci_lo, "ci_hi": mean.ci_hi, "rank": rank, "best_rank": best, "worst_rank": worst, "not_told_apart_from": like});
        Readout {
            sentence: tr!("leaderboard-sentence", metric = name, count = leaders.len(), names = some_of(&leaders)),
            notes: [tr!("leaderboard-meaning")]
                .into_iter()
                .chain((left_out > 0).then(|| tr!("leaderboard-left-out", count = left_out)))
                .collect(),
            figure: Some(Figure::Forest(Forest {
                rows: board.iter().map(line).collect(),
                level: None,
                is_signed: false,
                caption,
            })),
            tables: vec![titled("leaderboard", tr!("leaderboard-title"), Table::new(columns, board.iter().map(row)))],
            json: json!({"metric": name, "n": n, "excluded": left_out, "conditions": board.iter().map(json).collect::<Vec<_>>()}),
            ..Readout::default()
        }
    }
}
