//! What each value in a column of winners means. A value that could mean two things is asked about.

use sealbook_ledger::{Problem, Result, bad_input, limits, try_each};
use sealbook_messages::shell::flag;
use sealbook_messages::{code, excerpt, some_of};
use sealbook_stats::votes::VoteOutcome;
use serde::{Deserialize, Serialize};

use self::VoteMeaning::{First, Name, Second, Skip, Tie};
use super::VoteChoices;
use super::layout::{MARKS, VoteLayout, WinnerColumns};
use super::names::NameNumbers;
use crate::names::roles::{key, words};
use crate::table::{Row, Table, number};

/// What a value in the column of winners stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VoteMeaning {
    /// The system in the first column won.
    First,
    /// The system in the second column won.
    Second,
    /// Neither was preferred.
    Tie,
    /// No vote was given.
    Skip,
    /// The system of that name won.
    Name,
}

impl VoteMeaning {
    /// Every meaning.
    pub const ALL: [Self; 5] = [First, Second, Tie, Skip, Name];

    /// Reads a meaning as it is typed in a flag.
    pub fn parse(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|meaning| code(meaning) == text)
    }
}

const TIES: &str = "tied tievote equal same both neither bothbad bothgood bothbadvote bothwrong \
    botharebad botharegood equallygood equallybad nopreference a=b b=a = 무승부 동점";
const SKIPS: &str = "error err invalid unknown failed parseerror unparseable unparsed skip skipped";
/// What may stand before and after the mark of a side.
const BEFORE_MARK: &str =
    "model system response answer output assistant option player candidate 모델";
const AFTER_MARK: &str = "wins win won vote isbetter better";

/// The ways in which numbers stand for votes. `true` and `false` count as 1 and 0.
const CODINGS: [&[(f64, VoteMeaning)]; 8] = [
    &[(1.0, First), (0.0, Second), (0.5, Tie)],
    &[(0.0, First), (1.0, Second), (0.5, Tie)],
    &[(1.0, First), (2.0, Second), (0.0, Tie), (1.5, Tie)],
    &[(0.0, First), (1.0, Second), (2.0, Tie)],
    &[(1.0, First), (2.0, Second), (3.0, Tie)],
    &[(1.0, First), (-1.0, Second), (0.0, Tie)],
    &[(-1.0, First), (1.0, Second), (0.0, Tie)],
    &[(0.0, First), (1.0, Second), (-1.0, Tie)],
];

/// Each row's outcome, which is `None` where no vote was given. `pairs` are the rows' systems.
pub(super) fn outcomes(
    table: &Table,
    layout: &VoteLayout,
    pairs: &[[u32; 2]],
    systems: &NameNumbers,
    stated: &VoteChoices,
) -> Result<Vec<Option<VoteOutcome>>> {
    let read = |column| {
        let headers = layout.sides.map(|side| table.columns[side].as_str());
        WinnerValues::count(table, column, headers, pairs, systems, stated)?.outcomes(pairs)
    };
    match layout.winner {
        WinnerColumns::One(column) => read(column),
        WinnerColumns::BothOrders([one, other]) => {
            let both = read(one)?.into_iter().zip(read(other)?);
            let agreed = |(one, other)| if one == other { one } else { VoteOutcome::Tie };
            Ok(both
                .map(|(one, other)| one.zip(other).map(agreed))
                .collect())
        }
        WinnerColumns::OneHot(sides, tie) => {
            try_each(&table.rows, |row| one_hot(table, row, sides, tie))
        }
        WinnerColumns::FirstSide(tie) => try_each(&table.rows, |row| {
            refuse_tie_as_name(table, row, layout.sides)?;
            let is_tie = is_set(table, row, tie)?;
            Ok(Some(if is_tie {
                VoteOutcome::Tie
            } else {
                VoteOutcome::First
            }))
        }),
    }
}

/// A row whose winner is called `tie` does not say who met.
fn refuse_tie_as_name(table: &Table, row: &Row, sides: [usize; 2]) -> Result<()> {
    let is_tie = |name: &str| {
        ["tie", "draw"]
            .iter()
            .any(|tie| name.eq_ignore_ascii_case(tie))
    };
    if sides.iter().any(|&side| is_tie(row.cell(side).trim())) {
        return Err(bad_input!("votes-tie-as-name").at(&table.place(row)));
    }
    Ok(())
}

fn is_set(table: &Table, row: &Row, column: Option<usize>) -> Result<bool> {
    let Some(column) = column else {
        return Ok(false);
    };
    let cell = row.cell(column).trim();
    match number::parse(cell, '.') {
        Some(1.0) => Ok(true),
        Some(0.0) => Ok(false),
        None if number::is_absent_word(cell) => Ok(false),
        _ => {
            let problem = bad_input!(
                "votes-not-a-mark",
                text = excerpt(cell, 40),
                column = table.columns[column]
            );
            Err(problem.at(&table.place(row)))
        }
    }
}

fn one_hot(
    table: &Table,
    row: &Row,
    [first, second]: [usize; 2],
    tie: Option<usize>,
) -> Result<Option<VoteOutcome>> {
    let marks = [
        is_set(table, row, Some(first))?,
        is_set(table, row, Some(second))?,
        is_set(table, row, tie)?,
    ];
    let is_blank = |column: usize| number::is_absent_word(row.cell(column));
    match marks {
        [true, false, false] => Ok(Some(VoteOutcome::First)),
        [false, true, false] => Ok(Some(VoteOutcome::Second)),
        [false, false, true] => Ok(Some(VoteOutcome::Tie)),
        [false, false, false] if tie.is_some() || is_blank(first) && is_blank(second) => Ok(None),
        _ => Err(bad_input!("votes-not-one-mark").at(&table.place(row))),
    }
}

/// The distinct values of a column of winners.
struct WinnerValues<'a> {
    table: &'a Table,
    column: usize,
    /// The names of the two columns of systems.
    headers: [&'a str; 2],
    values: Vec<WinnerValue<'a>>,
    /// By row, the position of its value.
    of_rows: Vec<u32>,
}

struct WinnerValue<'a> {
    text: &'a str,
    first_row: &'a Row,
    stated: Option<VoteMeaning>,
    /// What it means as a word.
    usual: Option<VoteMeaning>,
    number: Option<f64>,
    /// The system that is called so.
    system: Option<u32>,
    /// Whether it is ever the name on a row's first side, and on its second.
    names_side: [bool; 2],
    names_neither: bool,
}

impl<'a> WinnerValues<'a> {
    fn count(
        table: &'a Table,
        column: usize,
        headers: [&'a str; 2],
        pairs: &[[u32; 2]],
        systems: &NameNumbers,
        stated: &VoteChoices,
    ) -> Result<Self> {
        let mut found = Self {
            table,
            column,
            headers,
            values: Vec::new(),
            of_rows: Vec::with_capacity(pairs.len()),
        };
        let mut texts = NameNumbers::default();
        for (row, pair) in table.rows.iter().zip(pairs) {
            let text = row.cell(column).trim();
            let position = texts.number(text);
            if position as usize == found.values.len() {
                let system = systems.find(text);
                // A system may well be called `draw-7b`.
                let usual = usual_meaning(text, headers)
                    .filter(|usual| system.is_none() || matches!(usual, First | Second));
                found.values.push(WinnerValue {
                    text,
                    first_row: row,
                    stated: stated_meaning(text, stated),
                    usual,
                    number: number::parse(text, '.'),
                    system,
                    names_side: [false; 2],
                    names_neither: false,
                });
            }
            if found.values.len() > 2 * limits::CONDITIONS {
                let problem = bad_input!("votes-too-many-values", column = table.columns[column]);
                return Err(problem.at(&table.name));
            }
            let value = &mut found.values[position as usize];
            match pair.iter().position(|&side| Some(side) == value.system) {
                Some(side) => value.names_side[side] = true,
                None => value.names_neither = true,
            }
            found.of_rows.push(position);
        }
        Ok(found)
    }

    fn outcomes(&self, pairs: &[[u32; 2]]) -> Result<Vec<Option<VoteOutcome>>> {
        let meanings = self.meanings()?;
        let rows = self.table.rows.iter().zip(pairs).zip(&self.of_rows);
        try_each(rows, |((row, pair), &position)| {
            let value = &self.values[position as usize];
            Ok(match meanings[position as usize] {
                First => Some(VoteOutcome::First),
                Second => Some(VoteOutcome::Second),
                Tie => Some(VoteOutcome::Tie),
                Skip => None,
                Name if value.system == Some(pair[0]) => Some(VoteOutcome::First),
                Name if value.system == Some(pair[1]) => Some(VoteOutcome::Second),
                Name => {
                    let problem = bad_input!("votes-not-in-row", name = excerpt(value.text, 60));
                    return Err(problem.at(&self.table.place(row)));
                }
            })
        })
    }

    /// By value.
    fn meanings(&self) -> Result<Vec<VoteMeaning>> {
        let is_open = |value: &&WinnerValue| {
            value.stated.is_none() && !matches!(value.usual, Some(Tie | Skip))
        };
        let open: Vec<&WinnerValue> = self.values.iter().filter(is_open).collect();
        let readings = self.readings(&open);
        let mut chosen = match readings.as_slice() {
            [] => return Err(self.unknown(&open)),
            [only] => only.iter().copied(),
            _ => return Err(self.question(&open, readings)),
        };
        let meaning = |value: &WinnerValue| {
            if is_open(&value) {
                chosen.next()
            } else {
                value.stated.or(value.usual)
            }
        };
        Ok(self.values.iter().filter_map(meaning).collect())
    }

    /// The ways to give each of the `open` values a meaning, no two of which give the same votes.
    fn readings(&self, open: &[&WinnerValue]) -> Vec<Vec<VoteMeaning>> {
        let is_no_side = |value: &&WinnerValue| is_only_a_name(value.text, self.headers);
        if open.iter().all(|value| value.system.is_some()) && open.iter().any(is_no_side) {
            return vec![vec![Name; open.len()]];
        }
        let mut readings: Vec<Vec<VoteMeaning>> = Vec::new();
        for coding in self.codings() {
            let by_side = |value: &&WinnerValue| match value.number {
                Some(number) => meaning_in(coding, number),
                None => value.usual.or(value.system.map(|_| Name)),
            };
            if let Some(reading) = open.iter().map(by_side).collect()
                && !readings.contains(&reading)
            {
                readings.push(reading);
            }
        }
        // A number that is no side may be a tie, or a vote that failed.
        if let [only] = readings.as_slice()
            && only.contains(&Tie)
        {
            let skipping = |&meaning| if meaning == Tie { Skip } else { meaning };
            readings.push(only.iter().map(skipping).collect());
        }
        let is_same_as_names = |reading: &Vec<VoteMeaning>| {
            let mut read = open.iter().zip(reading);
            read.all(|(value, meaning)| value.is_name_of(*meaning))
        };
        let are_names = open.iter().all(|value| !value.names_neither);
        if are_names && !readings.iter().any(is_same_as_names) {
            readings.push(vec![Name; open.len()]);
        }
        readings
    }

    /// Those that fit what the user stated. 1 and 2 by themselves count the sides.
    fn codings(&self) -> Vec<&'static [(f64, VoteMeaning)]> {
        let numbers = || self.values.iter().filter_map(|value| value.number);
        let counts_sides = numbers().all(|number| number == 1.0 || number == 2.0)
            && (numbers().any(|number| number == 2.0) || key(self.headers[1]).ends_with('2'));
        let fits = |coding: &&[(f64, VoteMeaning)]| {
            let contradicts = |value: &WinnerValue| match (value.number, value.stated) {
                (Some(number), Some(stated @ (First | Second))) => {
                    meaning_in(coding, number) != Some(stated)
                }
                (Some(number), Some(_)) => {
                    matches!(meaning_in(coding, number), Some(First | Second))
                }
                _ => false,
            };
            !self.values.iter().any(contradicts)
        };
        if counts_sides && fits(&CODINGS[2]) {
            return vec![CODINGS[2]];
        }
        let mut codings: Vec<_> = CODINGS.into_iter().filter(fits).collect();
        // Words need no coding.
        codings.push(&[]);
        codings
    }

    fn question(&self, open: &[&WinnerValue], mut readings: Vec<Vec<VoteMeaning>>) -> Problem {
        let is_likely = |reading: &Vec<VoteMeaning>| {
            reading.contains(&Name) || reading.contains(&First) && reading.contains(&Second)
        };
        if readings.iter().filter(|reading| is_likely(reading)).count() > 1 {
            readings.retain(is_likely);
        }
        let mut answers = Vec::new();
        for reading in &readings {
            let read = open.iter().zip(reading);
            let flags: Vec<String> = read.map(|(value, meaning)| value.flag(*meaning)).collect();
            answers.push(flags.join(" "));
        }
        let mut question = bad_input!(
            "votes-coding-unknown",
            column = self.table.columns[self.column],
            values = some_of(open.iter().map(|value| value.text)),
            first = self.headers[0],
            second = self.headers[1],
        );
        question.command = Some(answers.join("\n"));
        question.at(&self.table.name)
    }

    /// Blames the first value that is no usual word, no name and no side's number.
    fn unknown(&self, open: &[&WinnerValue]) -> Problem {
        let is_strange = |value: &&&WinnerValue| {
            value.usual.is_none() && value.system.is_none() && value.number.is_none()
        };
        let is_other_number = |value: &&&WinnerValue| {
            value
                .number
                .is_some_and(|number| number != 1.0 && number != 2.0)
        };
        let value = open.iter().find(is_strange);
        let value = value.or_else(|| open.iter().rfind(is_other_number));
        let value = value.or_else(|| open.iter().find(|value| value.usual.is_none()));
        let value = value.unwrap_or(&open[0]);
        let mut question = bad_input!(
            "votes-value-unknown",
            text = excerpt(value.text, 60),
            column = self.table.columns[self.column],
            first = self.headers[0],
            second = self.headers[1],
        );
        let answers = [First, Second, Tie, Skip].map(|meaning| value.flag(meaning));
        question.command = Some(answers.join("\n"));
        question.at(&self.table.place(value.first_row))
    }
}

impl WinnerValue<'_> {
    /// Whether reading it as a name gives this meaning on every row.
    fn is_name_of(&self, meaning: VoteMeaning) -> bool {
        match meaning {
            First => !self.names_side[1],
            Second => !self.names_side[0],
            Name => true,
            Tie | Skip => false,
        }
    }

    fn flag(&self, meaning: VoteMeaning) -> String {
        flag("--vote", &format!("{}={}", self.text, code(&meaning)))
    }
}

fn meaning_in(coding: &[(f64, VoteMeaning)], number: f64) -> Option<VoteMeaning> {
    let found = coding.iter().find(|(coded, _)| *coded == number);
    found.map(|&(_, meaning)| meaning)
}

/// As it is spelt, or else as the same number or in another letter case.
fn stated_meaning(text: &str, stated: &VoteChoices) -> Option<VoteMeaning> {
    let is_alike = |typed: &str| match number::parse(text, '.') {
        Some(number) => number::parse(typed, '.') == Some(number),
        None => typed.to_lowercase() == text.to_lowercase(),
    };
    let alike = stated.meanings.iter().find(|(typed, _)| is_alike(typed));
    let found = stated
        .meanings
        .get(text)
        .or(alike.map(|(_, meaning)| meaning));
    found.copied()
}

/// Whether a system's name could not also be taken for a side.
pub(super) fn is_only_a_name(text: &str, headers: [&str; 2]) -> bool {
    number::parse(text, '.').is_none()
        && !matches!(usual_meaning(text, headers), Some(First | Second))
}

/// What a word means wherever votes are written. Numbers have no such meaning.
fn usual_meaning(text: &str, headers: [&str; 2]) -> Option<VoteMeaning> {
    if number::is_absent_word(text) {
        return Some(Skip);
    }
    if number::parse(text, '.').is_some() {
        return None;
    }
    let word = key(text).replace(['[', ']', '(', ')'], "");
    let is_in = |list: &str| list.split_whitespace().any(|known| known == word);
    if let Some(side) = headers.iter().position(|header| key(header) == word) {
        return Some([First, Second][side]);
    }
    let first_word = words(text).into_iter().next().unwrap_or_default();
    if is_in(TIES) || ["tie", "draw"].contains(&first_word.as_str()) {
        return Some(Tie);
    }
    if is_in(SKIPS) {
        return Some(Skip);
    }
    if is_in("a>b a>>b b<a b<<a") {
        return Some(First);
    }
    if is_in("b>a b>>a a<b a<<b") {
        return Some(Second);
    }
    side_of(&word, headers)
}

/// Of a word such as `a`, `model_b`, `Response 1` or `left wins`.
fn side_of(word: &str, headers: [&str; 2]) -> Option<VoteMeaning> {
    let mut before = BEFORE_MARK.split_whitespace();
    let mut after = AFTER_MARK.split_whitespace();
    let mark = before.find_map(|start| word.strip_prefix(start));
    let mark = mark.unwrap_or(word);
    let mark = after.find_map(|end| mark.strip_suffix(end)).unwrap_or(mark);
    let counts_from_zero = key(headers[0]).ends_with('0');
    let mut marks = MARKS.iter().filter(|marks| match marks[0] {
        "0" => counts_from_zero,
        "1" => !counts_from_zero,
        _ => true,
    });
    let side = marks.find_map(|marks| marks.iter().position(|known| *known == mark))?;
    Some([First, Second][side])
}
