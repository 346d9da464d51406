//! The results of votes as tables: for reading, and as plain numbers for a spreadsheet.

use sealbook_messages::tr;
use sealbook_stats::votes::VoteRecord;
use serde::{Deserialize, Serialize};

use super::results::{
    RateEstimate, VoteContrast, VoteLeaderboard, VoteResults, VoteStanding, VotedSystem,
};
use crate::explanation::{Titled, titled};
use crate::table::TextTable;
use crate::wording::number::{fixed, missing, p_value, percent, signed, span};

const LEADING_ROWS: usize = 10;
/// A wider matrix would not fit a terminal.
const LEADING_COLUMNS: usize = 6;

/// How many of the systems to show.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum VoteDetail {
    Leaders,
    All,
}

impl VoteDetail {
    pub(super) fn rows(self) -> usize {
        match self {
            Self::Leaders => LEADING_ROWS,
            Self::All => usize::MAX,
        }
    }

    fn columns(self) -> usize {
        match self {
            Self::Leaders => LEADING_COLUMNS,
            Self::All => usize::MAX,
        }
    }
}

impl VoteStanding {
    /// The strength and its interval, as they are written.
    pub(super) fn figures(&self) -> [String; 2] {
        let write = |strength| signed(strength, 2);
        [
            self.strength.map_or_else(missing, write),
            span(self.strength_lo, self.strength_hi, write),
        ]
    }

    pub(super) fn possible_ranks(&self) -> String {
        match self.best_rank.zip(self.worst_rank) {
            None => missing(),
            Some((best, worst)) if best == worst => best.to_string(),
            Some((best, worst)) => tr!("span", lo = best, hi = worst),
        }
    }
}

impl VoteResults {
    /// Whether [`VoteDetail::Leaders`] leaves a system out of some table.
    pub fn has_more_than_leaders(&self) -> bool {
        self.conditions.len() > LEADING_COLUMNS
    }

    pub(super) fn tables(&self, detail: VoteDetail) -> Vec<Titled> {
        let Some(leaderboard) = &self.leaderboard else {
            return vec![titled(
                "win-rates",
                tr!("votes-rates-title"),
                self.rates_table(),
            )];
        };
        let ranking = self.ranking_table(leaderboard, detail);
        let title = part_of(tr!("leaderboard-title"), &ranking, self.conditions.len());
        let mut tables = vec![titled("leaderboard", title, ranking)];
        if let Some(baseline) = &self.baseline {
            let table = self.contrasts_table(detail);
            let title = tr!("votes-contrasts-title", baseline = baseline);
            let title = part_of(title, &table, self.contrasts.len());
            tables.push(titled("contrasts", title, table));
        }
        let matrix = self.matrix(detail);
        let title = part_of(tr!("votes-matrix-title"), &matrix, self.conditions.len());
        tables.push(titled("matrix", title, matrix));
        tables
    }

    fn rates_table(&self) -> TextTable {
        let columns = [
            tr!("column-condition"),
            tr!("votes-column-rate"),
            tr!("column-interval", level = self.level()),
            tr!("votes-column-wins"),
            tr!("votes-column-ties"),
            tr!("votes-column-losses"),
        ];
        let row = |system: &VotedSystem| {
            let [rate, interval] = system.rate.figures();
            let record = system.rate.record;
            let counts = [record.wins, record.ties, record.losses];
            let [wins, ties, losses] = counts.map(|count| count.to_string());
            [system.name.clone(), rate, interval, wins, ties, losses]
        };
        TextTable::new(columns, self.conditions.iter().map(row))
    }

    fn ranking_table(&self, leaderboard: &VoteLeaderboard, detail: VoteDetail) -> TextTable {
        let columns = [
            tr!("column-condition"),
            tr!("column-rank"),
            tr!("column-ranks"),
            tr!("column-strength"),
            tr!("column-interval", level = self.level()),
            tr!("votes-column-rate"),
            tr!("votes-column-votes"),
        ];
        let row = |(standing, system): (&VoteStanding, &VotedSystem)| {
            let [strength, interval] = standing.figures();
            [
                standing.name.clone(),
                standing.rank.map_or_else(missing, |rank| rank.to_string()),
                standing.possible_ranks(),
                strength,
                interval,
                system.rate.win_rate.map_or_else(missing, percent),
                system.rate.record.votes().to_string(),
            ]
        };
        let rows = leaderboard.conditions.iter().zip(&self.conditions);
        TextTable::new(columns, rows.take(detail.rows()).map(row))
    }

    fn contrasts_table(&self, detail: VoteDetail) -> TextTable {
        let columns = [
            tr!("column-condition"),
            tr!("votes-column-rate"),
            tr!("votes-column-p"),
            tr!("votes-column-votes"),
            tr!("votes-column-result"),
        ];
        let row = |contrast: &VoteContrast| {
            [
                contrast.candidate.clone(),
                rate_with_interval(&contrast.rate),
                contrast.p_adjusted.map_or_else(missing, p_value),
                contrast.rate.record.votes().to_string(),
                contrast.outcome(),
            ]
        };
        TextTable::new(columns, self.contrasts.iter().take(detail.rows()).map(row))
    }

    /// Columns go by number, as names would make them too wide.
    fn matrix(&self, detail: VoteDetail) -> TextTable {
        let shown = self.conditions.len().min(detail.columns());
        let mut columns = vec![tr!("column-condition")];
        columns.extend((1..=shown).map(|number| format!("[{number}]")));
        let cell = |record: &VoteRecord| match record.win_rate() {
            Some(rate) => format!("{}% ({})", fixed(100.0 * rate, 0), record.votes()),
            None => "—".to_owned(),
        };
        let mut rows = Vec::new();
        for (position, system) in self.conditions[..shown].iter().enumerate() {
            let mut row = vec![format!("[{}] {}", position + 1, system.name)];
            row.extend(self.records[position][..shown].iter().map(cell));
            rows.push(row);
        }
        TextTable { columns, rows }
    }

    /// Every table in full, with one number in a cell and the JSON's keys as headers. Each comes
    /// with the stem of its file.
    pub fn spreadsheets(&self) -> Vec<(&'static str, TextTable)> {
        let rates = format!("{RECORD_KEYS} ci_lo ci_hi");
        let mut tables = vec![
            (
                "win-rates",
                figures(&self.conditions, &format!("name {rates}")),
            ),
            (
                "contrasts",
                figures(
                    &self.contrasts,
                    &format!("baseline candidate {rates} p_value p_adjusted significant"),
                ),
            ),
            (
                "head-to-head",
                figures(&self.head_to_head, &format!("name opponent {RECORD_KEYS}")),
            ),
        ];
        if let Some(leaderboard) = &self.leaderboard {
            let keys = "name rank best_rank worst_rank strength strength_lo strength_hi";
            tables.push(("leaderboard", figures(&leaderboard.conditions, keys)));
        }
        tables
    }
}

const RECORD_KEYS: &str = "wins ties losses excluded win_rate";

fn figures(rows: &[impl Serialize], keys: &str) -> TextTable {
    let columns: Vec<String> = keys.split(' ').map(str::to_owned).collect();
    let mut cells = Vec::new();
    for row in rows {
        let row = serde_json::to_value(row).expect("plain data");
        let cell = |key: &String| match &row[key] {
            serde_json::Value::Null => String::new(),
            serde_json::Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        cells.push(columns.iter().map(cell).collect());
    }
    TextTable {
        columns,
        rows: cells,
    }
}

fn rate_with_interval(rate: &RateEstimate) -> String {
    let [estimate, interval] = rate.figures();
    match rate.ci_lo {
        Some(_) => format!("{estimate} ({interval})"),
        None => estimate,
    }
}

/// A title that says so where its table has only the first rows.
fn part_of(title: String, table: &TextTable, total: usize) -> String {
    let shown = table.rows.len();
    if shown == total {
        return title;
    }
    tr!(
        "votes-first-of",
        title = title,
        shown = shown,
        total = total
    )
}
