//! The chart of votes: the strengths, or where there are none the win rates.

use sealbook_messages::tr;

use super::results::{RateEstimate, VoteResults, VoteStanding};
use super::tables::VoteDetail;
use crate::chart::{Chart, Forest, ForestRow, Style};
use crate::wording::tone::Tone;

impl VoteResults {
    /// Draws every system.
    pub fn chart(&self, style: Style) -> Chart {
        self.forest(VoteDetail::All).draw(style)
    }

    pub(super) fn forest(&self, detail: VoteDetail) -> Forest {
        let Some(leaderboard) = &self.leaderboard else {
            let contrast = &self.contrasts[0];
            let row = rate_row(&contrast.candidate, &contrast.rate, contrast.tone());
            let axis = tr!("votes-axis-against", baseline = contrast.baseline);
            return self.forest_of_rates(vec![row], axis);
        };
        let standings = leaderboard.conditions.iter().take(detail.rows());
        if standings
            .clone()
            .all(|standing| standing.strength.is_none())
        {
            let systems = self.conditions.iter().take(detail.rows());
            let rows = systems.map(|system| rate_row(&system.name, &system.rate, Tone::Plain));
            return self.forest_of_rates(rows.collect(), tr!("votes-axis-rate"));
        }
        Forest {
            rows: standings.map(strength_row).collect(),
            level: Some(0.0),
            is_signed: true,
            caption: vec![
                tr!("votes-axis-strength"),
                tr!(
                    "leaderboard-strength-legend",
                    n = self.sample(),
                    level = self.level()
                ),
            ],
        }
    }

    fn forest_of_rates(&self, rows: Vec<ForestRow>, axis: String) -> Forest {
        let legend = tr!("votes-legend", sample = self.sample(), level = self.level());
        Forest {
            rows,
            level: Some(50.0),
            is_signed: false,
            caption: vec![axis, legend],
        }
    }
}

fn rate_row(name: &str, rate: &RateEstimate, tone: Tone) -> ForestRow {
    let figures = rate.figures();
    let ends = rate.ci_lo.zip(rate.ci_hi);
    ForestRow {
        label: name.to_owned(),
        at: rate.win_rate.map(|rate| 100.0 * rate),
        ends: ends.map(|(lo, hi)| [100.0 * lo, 100.0 * hi]),
        tone,
        text: format!("{name}: {} ({})", figures[0], figures[1]),
        figures,
    }
}

fn strength_row(standing: &VoteStanding) -> ForestRow {
    let figures = standing.figures();
    let name = &standing.name;
    let ends = standing.strength_lo.zip(standing.strength_hi);
    ForestRow {
        label: match standing.rank {
            Some(_) => tr!(
                "leaderboard-row",
                name = name,
                ranks = standing.possible_ranks()
            ),
            None => name.clone(),
        },
        at: standing.strength,
        ends: ends.map(|(lo, hi)| [lo, hi]),
        tone: if standing.best_rank == Some(1) {
            Tone::Good
        } else {
            Tone::Unsure
        },
        text: format!("{name}: {} ({})", figures[0], figures[1]),
        figures,
    }
}
