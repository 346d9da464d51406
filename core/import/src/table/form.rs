//! The header of a questionnaire's export, whose questions may share a title.

use std::collections::{HashMap, HashSet};

use crate::names::roles::key;
use crate::table::{Parsed, Row};

/// Qualtrics' own columns, as [`key`] spells them.
const QUALTRICS_COLUMNS: &str = "startdate enddate status ipaddress progress duration(inseconds) \
    finished recordeddate responseid responseset recipientlastname recipientfirstname \
    recipientemail externalreference externaldatareference locationlatitude locationlongitude \
    locationaccuracy distributionchannel userlanguage";
/// How the columns end that time a page, describe the browser or give the order of display.
const QUALTRICS_ENDINGS: &str = "_first_click _last_click _page_submit _click_count _browser \
    _version _operating_system _resolution _do";

/// Google's first column in some languages. In English it is a usual name in any table.
const TIME_STAMPS: &str = "타임스탬프 タイムスタンプ 时间戳记 時間戳記 zeitstempel horodateur \
    marcatemporal carimbodedata/hora informazionicronologiche tijdstempel отметкавремени";

/// What a questionnaire's export says of its columns.
#[derive(Debug)]
pub(crate) struct Form {
    pub is_qualtrics: bool,
    /// What each column asked. It is empty for a column that no respondent filled in.
    pub titles: Vec<String>,
}

/// Takes the further rows of a questionnaire's header out, and numbers the columns that share a
/// name. Any other table is left as it is.
pub(crate) fn recognise(parsed: &mut Parsed) -> Option<Form> {
    let form = qualtrics(parsed).or_else(|| google_forms(parsed))?;
    number_repeats(&mut parsed.columns);
    Some(form)
}

/// Under the columns' names stand the questions, and then each one's id as JSON. A workbook lacks
/// the ids, and people often remove both rows.
fn qualtrics(parsed: &mut Parsed) -> Option<Form> {
    let position = |name: &str| parsed.columns.iter().position(|column| key(column) == name);
    let is_an_id = |cell: &str| cell.starts_with("{\"ImportId\"");
    let holds_ids = |row: &Row| row.cells.iter().any(is_an_id);
    let ids = parsed.rows.iter().take(2).position(holds_ids);
    let response = position("responseid").filter(|_| position("startdate").is_some());
    if ids.is_none() && response.is_none() {
        return None;
    }
    let has_titles = match (ids, response) {
        (Some(index), _) => index == 1,
        (None, response) => key(parsed.rows.first()?.cell(response?)) == "responseid",
    };

    let mut titles = Vec::new();
    for (column, name) in parsed.columns.iter().enumerate() {
        let id = ids.map(|index| parsed.rows[index].cell(column));
        let title = match parsed.rows.first() {
            Some(row) if has_titles && !row.cell(column).trim().is_empty() => row.cell(column),
            _ => name,
        };
        let is_asked = id.is_none_or(|id| id.contains("QID")) && !is_qualtrics_own(name);
        titles.push(if is_asked { title.trim() } else { "" }.to_owned());
    }
    let header_rows = usize::from(has_titles) + usize::from(ids.is_some());
    parsed.rows.drain(..header_rows);
    Some(Form {
        is_qualtrics: true,
        titles,
    })
}

fn is_qualtrics_own(column: &str) -> bool {
    let spelled = column.to_lowercase().replace(' ', "_");
    let is_listed = |name: &str| name == key(column);
    let is_ending = |ending: &str| spelled.ends_with(ending);
    QUALTRICS_COLUMNS.split_whitespace().any(is_listed)
        || QUALTRICS_ENDINGS.split_whitespace().any(is_ending)
        || spelled.contains("_do_")
}

/// Times in the first column, and some sign that the others are questions.
fn google_forms(parsed: &Parsed) -> Option<Form> {
    let (first, others) = parsed.columns.split_first()?;
    let is_timed = |row: &Row| is_date_and_time(row.cell(0));
    if !parsed.rows.iter().all(is_timed) {
        return None;
    }
    let questions = others.iter().filter(|title| reads_as_a_question(title));
    let mut seen = HashSet::new();
    let mut titles = others.iter().filter(|title| !title.is_empty());
    let repeats_a_title = key(first) == "timestamp" && titles.any(|title| !seen.insert(title));
    let is_translated = TIME_STAMPS
        .split_whitespace()
        .any(|name| name == key(first));
    if questions.count() < 2 && !repeats_a_title && !is_translated {
        return None;
    }
    let mut titles = parsed.columns.clone();
    titles[0].clear();
    Some(Form {
        is_qualtrics: false,
        titles,
    })
}

/// Whether a header is a sentence or a row of a grid, and so is nobody's name.
fn reads_as_a_question(title: &str) -> bool {
    const WORDS: usize = 4;
    title.contains(['?', '？', '。'])
        || (title.ends_with(']') && title.contains(" ["))
        || title.split_whitespace().count() >= WORDS
}

pub(crate) fn is_date_and_time(cell: &str) -> bool {
    let numbers = cell
        .split(|letter: char| !letter.is_ascii_digit())
        .filter(|digits| !digits.is_empty());
    cell.starts_with(|letter: char| letter.is_ascii_digit())
        && cell.contains([':', ' '])
        && numbers.count() >= 5
}

/// `Which is better? (1)`, `Which is better? (2)`.
fn number_repeats(columns: &mut [String]) {
    let mut seen = HashSet::new();
    let mut repeats: HashMap<String, usize> = HashMap::new();
    for name in columns.iter().filter(|name| !name.is_empty()) {
        if !seen.insert(key(name)) {
            repeats.insert(key(name), 0);
        }
    }
    for name in columns {
        if let Some(count) = repeats.get_mut(&key(name)) {
            *count += 1;
            *name = format!("{name} ({count})");
        }
    }
}
