//! Whether a table holds votes, and which of its columns say who met and who won.

use rustc_hash::FxHashSet;
use sealbook_ledger::{Result, bad_input};
use sealbook_messages::shell::flag;
use sealbook_messages::{some_of, tr};

use super::VoteChoices;
use crate::choices::Choices;
use crate::names::roles::{ColumnRole, key};
use crate::table::{Row, Table, number};

/// What a column of systems is called, without the mark of its side.
const SYSTEMS: &str = "model system generator policy agent method variant condition candidate \
    player competitor contestant team item 모델";
/// The marks of the first and the second side.
pub(super) const MARKS: [[&str; 2]; 6] = [
    ["a", "b"],
    ["1", "2"],
    ["left", "right"],
    ["first", "second"],
    ["x", "y"],
    ["0", "1"],
];
/// Names that leave no doubt, the likeliest first.
const WINNERS: &str = "winner winnermodel winningmodel winnername winnerside 승자";
/// Names that are taken only where a table has no better one.
const VERDICTS: &str = "win won preferred preferredmodel preference pref choice chosen selected \
    vote verdict outcome result better label judgment judgement decision 선택 선호 판정";
const WINNER_AND_LOSER: [[&str; 2]; 3] =
    [["winner", "loser"], ["winning", "losing"], ["승자", "패자"]];
/// A longer text is an output, and no system's name.
const LONGEST_NAME: usize = 150;
/// So many systems need not recur in a short table.
const FEW_NAMES: usize = 6;

/// The columns that make a table one of votes.
pub(super) struct VoteLayout {
    pub sides: [usize; 2],
    pub winner: WinnerColumns,
}

/// How a table says who won.
pub(super) enum WinnerColumns {
    One(usize),
    /// The judge saw both orders, and a vote is a win only if it was one in both.
    BothOrders([usize; 2]),
    /// The first side's, the second's and the ties', of which one is set on each row.
    OneHot([usize; 2], Option<usize>),
    /// The first side is the winner, unless this column marks a tie.
    FirstSide(Option<usize>),
}

impl VoteLayout {
    /// `None` for a table that holds no votes.
    pub fn find(table: &Table, choices: &Choices, stated: &VoteChoices) -> Result<Option<Self>> {
        if table.origin.is_some() {
            return Ok(None);
        }
        let header = VoteHeader::new(table, choices);
        let winner = stated.winner.as_ref().map(|name| column(table, name));
        let winner = winner.transpose()?;
        let pairs = match &stated.sides {
            Some([first, second]) => vec![[column(table, first)?, column(table, second)?]],
            None => header.pairs_of_systems(),
        };

        let mut layouts = Vec::new();
        for sides in pairs {
            let winner = match winner {
                Some(column) => Some(WinnerColumns::One(column)),
                None => header.winner(sides)?,
            };
            layouts.extend(winner.map(|winner| Self { sides, winner }));
        }
        if stated.sides.is_none() {
            layouts.retain(|layout| !layout.has_scores_or_texts(table));
        }
        let best = layouts
            .into_iter()
            .min_by_key(|layout| (layout.has_numbers(table), !layout.is_named_by_votes(table)));
        match best.or_else(|| header.winner_and_loser()) {
            None if *stated != VoteChoices::default() => Err(bad_input!(
                "votes-columns-missing",
                columns = some_of(&table.columns)
            )),
            found => Ok(found),
        }
    }

    pub fn winner_columns(&self) -> Vec<usize> {
        match self.winner {
            WinnerColumns::One(column) => vec![column],
            WinnerColumns::BothOrders(columns) => columns.into(),
            WinnerColumns::OneHot(columns, tie) => columns.into_iter().chain(tie).collect(),
            WinnerColumns::FirstSide(tie) => [self.sides[0]].into_iter().chain(tie).collect(),
        }
    }

    pub fn note(&self, table: &Table) -> String {
        let winners = self.winner_columns();
        let is_judged_twice = matches!(self.winner, WinnerColumns::BothOrders(_));
        tr!(
            "votes-note-read",
            rows = table.rows.len(),
            first = table.columns[self.sides[0]],
            second = table.columns[self.sides[1]],
            winner = some_of(
                winners
                    .iter()
                    .map(|&column| format!("“{}”", table.columns[column]))
            ),
            twice = if is_judged_twice { "yes" } else { "no" },
        )
    }

    fn numbers(&self, row: &Row) -> Option<[f64; 2]> {
        let [first, second] = self.sides.map(|side| number::parse(row.cell(side), '.'));
        Some([first?, second?])
    }

    fn has_numbers(&self, table: &Table) -> bool {
        self.sides
            .iter()
            .all(|&side| number::is_numeric(table.cells(side).take(1000)))
    }

    /// Whether the votes call the sides as these columns do: `left` beside a column `left`.
    fn is_named_by_votes(&self, table: &Table) -> bool {
        let WinnerColumns::One(winner) = self.winner else {
            return false;
        };
        let headers = self.sides.map(|side| key(&table.columns[side]));
        let mut votes = table.cells(winner).take(100).map(key);
        votes.any(|vote| !vote.is_empty() && headers.iter().any(|name| name.contains(&vote)))
    }

    /// A table of scores or outputs may have a column for each condition and one for the winner.
    /// Numbers are systems only if they are whole, seldom equal, and do not decide who wins.
    fn has_scores_or_texts(&self, table: &Table) -> bool {
        let is_text = |&side: &usize| table.cells(side).any(|cell| cell.len() > LONGEST_NAME);
        if !self.has_numbers(table) {
            return self.sides.iter().any(is_text) || self.has_options(table);
        }
        let mut equal = 0;
        for row in &table.rows {
            match self.numbers(row) {
                Some([a, b]) if a.fract() == 0.0 && b.fract() == 0.0 => {
                    equal += usize::from(a == b)
                }
                _ => return true,
            }
        }
        20 * equal > table.rows.len() || self.numbers_decide(table)
    }

    /// Columns such as `A` and `B` may be the options of a question, which do not recur as systems
    /// do.
    fn has_options(&self, table: &Table) -> bool {
        let header = key(&table.columns[self.sides[0]]);
        if header.contains("model") || header.contains("system") {
            return false;
        }
        let names: FxHashSet<&str> = self
            .sides
            .iter()
            .flat_map(|&side| table.cells(side))
            .collect();
        names.len() > table.rows.len().max(FEW_NAMES)
    }

    /// Whether the winner is always the same where the first number is higher, and likewise where
    /// it is lower.
    fn numbers_decide(&self, table: &Table) -> bool {
        let winner = self.winner_columns()[0];
        let mut winners = [None; 2];
        table.rows.iter().all(|row| match self.numbers(row) {
            Some([a, b]) if a != b => {
                *winners[usize::from(a < b)].get_or_insert(row.cell(winner)) == row.cell(winner)
            }
            _ => true,
        })
    }
}

/// The position of a column that the user named.
pub(super) fn column(table: &Table, name: &str) -> Result<usize> {
    table.column_called(name).ok_or_else(|| {
        bad_input!(
            "column-unknown",
            column = name,
            columns = some_of(&table.columns)
        )
    })
}

/// A table's column names, as they are matched.
pub(super) struct VoteHeader<'a> {
    table: &'a Table,
    /// Empty for a column to which the user gave a role.
    pub keys: Vec<String>,
}

impl<'a> VoteHeader<'a> {
    pub fn new(table: &'a Table, choices: &Choices) -> Self {
        let stated = choices.roles.iter();
        let stated = stated.filter(|(_, role)| **role != ColumnRole::Unknown);
        let taken: Vec<String> = stated.map(|(name, _)| key(name)).collect();
        let mut keys = Vec::new();
        for name in table.columns.iter().map(|name| key(name)) {
            // Mechanical Turk puts these before the names of a task's columns.
            let bare = name.trim_start_matches("input.");
            let bare = bare.trim_start_matches("answer.");
            keys.push(if taken.contains(&name) { "" } else { bare }.to_owned());
        }
        Self { table, keys }
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.keys.iter().position(|known| known == name)
    }

    fn both(&self, names: [String; 2]) -> Option<[usize; 2]> {
        Some([self.position(&names[0])?, self.position(&names[1])?])
    }

    /// Such as `model_a` and `model_b`, `left_system` and `right_system`, or `left` and `right`.
    fn pairs_of_systems(&self) -> Vec<[usize; 2]> {
        let mut pairs = Vec::new();
        for stem in SYSTEMS.split_whitespace() {
            for marks in MARKS {
                for end in ["", "name", "id"] {
                    pairs.extend(self.both(marks.map(|mark| format!("{stem}{mark}{end}"))));
                    pairs.extend(self.both(marks.map(|mark| format!("{stem}{end}{mark}"))));
                    pairs.extend(self.both(marks.map(|mark| format!("{mark}{stem}{end}"))));
                }
            }
        }
        for marks in [["left", "right"], ["first", "second"], ["a", "b"]] {
            pairs.extend(self.both(marks.map(str::to_owned)));
        }
        pairs.retain(|&[_, second]| !self.has_third(&self.keys[second]));
        pairs.dedup();
        pairs
    }

    fn has_third(&self, second: &str) -> bool {
        [("b", "c"), ("2", "3")].into_iter().any(|(mark, next)| {
            let stem = second.strip_suffix(mark);
            stem.is_some_and(|stem| self.position(&format!("{stem}{next}")).is_some())
        })
    }

    fn winner(&self, sides: [usize; 2]) -> Result<Option<WinnerColumns>> {
        let mut certain = WINNERS.split_whitespace();
        if let Some(column) = certain.find_map(|name| self.position(name)) {
            return Ok(Some(WinnerColumns::One(column)));
        }
        if let Some(columns) = self.both(["g1winner", "g2winner"].map(str::to_owned)) {
            return Ok(Some(WinnerColumns::BothOrders(columns)));
        }
        if let Some(columns) = self.one_hot(sides) {
            return Ok(Some(WinnerColumns::OneHot(columns, self.tie())));
        }
        let is_possible = |column: &usize| {
            let name = self.keys[*column].as_str();
            name.ends_with("winner") || VERDICTS.split_whitespace().any(|known| known == name)
        };
        let possible: Vec<usize> = (0..self.keys.len()).filter(is_possible).collect();
        let layout = |&column: &usize| VoteLayout {
            sides,
            winner: WinnerColumns::One(column),
        };
        match possible.as_slice() {
            [] => Ok(None),
            [only] => Ok(Some(WinnerColumns::One(*only))),
            [first, ..] if layout(first).has_scores_or_texts(self.table) => Ok(None),
            several => {
                let names = several.iter().map(|&column| &self.table.columns[column]);
                let mut question =
                    bad_input!("votes-winner-unknown", known = some_of(names.clone()));
                let answers: Vec<String> = names.map(|name| flag("--winner", name)).collect();
                question.command = Some(answers.join("\n"));
                Err(question)
            }
        }
    }

    /// Such as `winner_model_a` and `winner_model_b`, or `a_wins` and `b_wins`.
    fn one_hot(&self, sides: [usize; 2]) -> Option<[usize; 2]> {
        let headers = sides.map(|side| self.keys[side].as_str());
        let is_own = |marks: &[&str; 2]| (0..2).all(|side| headers[side].ends_with(marks[side]));
        let mut spellings = [headers]
            .into_iter()
            .chain(MARKS.into_iter().filter(is_own));
        spellings.find_map(|marks| {
            self.both(marks.map(|mark| format!("winner{mark}")))
                .or_else(|| self.both(marks.map(|mark| format!("{mark}wins"))))
        })
    }

    fn tie(&self) -> Option<usize> {
        let names = ["winnertie", "tie", "istie", "ties", "draw", "isdraw"];
        names.into_iter().find_map(|name| self.position(name))
    }

    fn winner_and_loser(&self) -> Option<VoteLayout> {
        let mut spellings = WINNER_AND_LOSER.into_iter().flat_map(|marks| {
            ["", "model", "name", "system", "id"]
                .map(|end| marks.map(|mark| format!("{mark}{end}")))
        });
        let sides = spellings.find_map(|names| self.both(names));
        let sides =
            sides.or_else(|| self.both(["chosenmodel", "rejectedmodel"].map(str::to_owned)))?;
        Some(VoteLayout {
            sides,
            winner: WinnerColumns::FirstSide(self.tie()),
        })
    }
}
