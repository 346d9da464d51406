//! A packet being filled in.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::{Hash, Result, bad_input};

use super::{Answer, BlindQuestion, CONSENT, FLAG, Packet, Return, median_gap_ms};

/// Items go by their position in the packet, and questions by their position in the item.
#[derive(Debug, Clone)]
pub struct AnswerSheet {
    /// The packet that is being filled in.
    pub packet: Packet,
    /// That packet's hash.
    pub hash: Hash,
    /// The latest by item and question, withdrawals included.
    answers: BTreeMap<String, BTreeMap<String, Answer>>,
    latest_ms: u64,
    /// What can be undone, oldest first.
    changes: Vec<AnswerChange>,
}

#[derive(Debug, Clone)]
struct AnswerChange {
    item: String,
    question: String,
    /// The answer that it replaced.
    before: Option<Answer>,
}

impl AnswerSheet {
    /// A sheet with no answers yet.
    pub fn new(packet: Packet) -> Self {
        Self {
            hash: packet.hash(),
            packet,
            answers: BTreeMap::new(),
            latest_ms: 0,
            changes: Vec::new(),
        }
    }

    /// One of an item's questions.
    pub fn question(&self, item: usize, question: usize) -> &BlindQuestion {
        self.packet
            .question(&self.packet.items[item].questions[question])
            .expect("a packet has its items' questions")
    }

    /// The answer that stands, if there is one.
    pub fn get(&self, item: usize, question: usize) -> Option<&Answer> {
        let item = &self.packet.items[item];
        self.standing(&item.id, &item.questions[question])
    }

    /// `choice` is an option's position, or a text: the free text, or why the rater cannot judge.
    pub fn answer(
        &mut self,
        item: usize,
        question: usize,
        choice: std::result::Result<usize, String>,
        now_ms: u64,
    ) -> Answer {
        let id = self.packet.items[item].id.clone();
        let asked = self.question(item, question);
        let value = choice
            .as_ref()
            .ok()
            .map(|&option| asked.options[option].label.clone());
        let text = choice.err().filter(|text| !text.trim().is_empty());
        let answer = Answer {
            item: id,
            question: asked.id.clone(),
            value,
            text,
            ..Answer::default()
        };
        self.note_change(&answer);
        self.record(answer, now_ms)
    }

    /// Takes back the most recent answer, which brings back the one that it replaced, and says
    /// where it was.
    pub fn undo(&mut self, now_ms: u64) -> Option<((usize, usize), Answer)> {
        let change = self.changes.pop()?;
        let place = self.place_of(&change)?;
        let withdrawal = Answer {
            item: change.item,
            question: change.question,
            withdrawn: true,
            ..Answer::default()
        };
        let restored = self.record(change.before.unwrap_or(withdrawal), now_ms);
        Some((place, restored))
    }

    /// Raises a flag with a note, or with `None` lowers it.
    pub fn flag(&mut self, item: usize, note: Option<String>, now_ms: u64) -> Answer {
        let flag = Answer {
            item: self.packet.items[item].id.clone(),
            question: FLAG.to_owned(),
            withdrawn: note.is_none(),
            text: note.filter(|note| !note.trim().is_empty()),
            ..Answer::default()
        };
        self.record(flag, now_ms)
    }

    /// Whether an item's flag is raised.
    pub fn is_flagged(&self, item: usize) -> bool {
        self.standing(&self.packet.items[item].id, FLAG).is_some()
    }

    /// Records that the rater agrees to the packet's consent text.
    pub fn consent(&mut self, now_ms: u64) -> Answer {
        let consent = Answer {
            question: CONSENT.to_owned(),
            ..Answer::default()
        };
        self.record(consent, now_ms)
    }

    /// Whether the packet asks for consent that has not been given.
    pub fn needs_consent(&self) -> bool {
        self.packet.consent.is_some() && self.standing("", CONSENT).is_none()
    }

    /// Takes in answers given earlier or elsewhere, all of them or none.
    pub fn merge(&mut self, mut answers: Vec<Answer>) -> Result<()> {
        let items: BTreeMap<&String, &[String]> = self
            .packet
            .items
            .iter()
            .map(|item| (&item.id, item.questions.as_slice()))
            .collect();
        for answer in &answers {
            answer.check(&self.packet.questions, items.get(&answer.item).copied())?;
        }
        answers.sort_by_key(|answer| answer.at_ms);
        for answer in answers {
            self.follow_change(&answer);
            self.keep(answer);
        }
        Ok(())
    }

    /// Resumes from a return that was sent from another device.
    pub fn take_in(&mut self, sent: Return) -> Result<()> {
        if sent.packet != self.hash {
            return Err(bad_input!("return-not-this-packet"));
        }
        self.merge(sent.respaced(&self.packet.questions).answers)
    }

    /// The latest for each question, withdrawals included.
    pub fn answers(&self) -> impl Iterator<Item = &Answer> {
        self.answers.values().flat_map(BTreeMap::values)
    }

    /// What to send back.
    pub fn to_return(&self) -> Return {
        Return::new(self.hash, self.answers().cloned().collect())
    }

    /// The number of items that have changed since these answers were sent.
    pub fn unsent_items(&self, sent: &BTreeSet<Answer>) -> usize {
        let items = self.answers.iter().filter(|(item, _)| !item.is_empty());
        items
            .filter(|(_, answers)| answers.values().any(|answer| !sent.contains(answer)))
            .count()
    }

    /// Whether an option has been chosen for any of an item's questions.
    pub fn has_choice(&self, item: usize) -> bool {
        (0..self.packet.items[item].questions.len())
            .filter_map(|question| self.get(item, question))
            .any(|answer| answer.value.is_some())
    }

    /// An item's first question that has no answer.
    pub fn open_question(&self, item: usize) -> Option<usize> {
        (0..self.packet.items[item].questions.len())
            .find(|&question| self.get(item, question).is_none())
    }

    /// The first open question from an item on, wrapping round to those skipped.
    pub fn next_open(&self, start: usize) -> Option<(usize, usize)> {
        (start..self.packet.items.len())
            .chain(0..start)
            .find_map(|item| Some((item, self.open_question(item)?)))
    }

    /// The items whose every question has an answer.
    pub fn finished_items(&self) -> usize {
        (0..self.packet.items.len())
            .filter(|&item| self.open_question(item).is_none())
            .count()
    }

    /// At the rater's pace so far. `None` until that is known, and once nothing is open.
    pub fn minutes_left(&self) -> Option<u64> {
        let mut open: u64 = 0;
        for item in &self.packet.items {
            for question in &item.questions {
                open += u64::from(self.standing(&item.id, question).is_none());
            }
        }
        if open == 0 {
            return None;
        }
        let gap_ms = median_gap_ms(self.answers())?;
        Some(gap_ms.saturating_mul(open).div_ceil(60_000).max(1))
    }

    fn place_of(&self, change: &AnswerChange) -> Option<(usize, usize)> {
        let items = &self.packet.items;
        let item = items.iter().position(|item| item.id == change.item)?;
        let questions = &items[item].questions;
        let question = questions.iter().position(|id| *id == change.question)?;
        Some((item, question))
    }

    fn standing(&self, item: &str, question: &str) -> Option<&Answer> {
        self.answers
            .get(item)?
            .get(question)
            .filter(|answer| !answer.withdrawn)
    }

    fn note_change(&mut self, answer: &Answer) {
        let before = self.standing(&answer.item, &answer.question).cloned();
        self.changes.push(AnswerChange {
            item: answer.item.clone(),
            question: answer.question.clone(),
            before,
        });
    }

    /// Keeps undo in step with an answer from before a reload, or from another tab, which may
    /// itself be an undo.
    fn follow_change(&mut self, answer: &Answer) {
        let held = self
            .answers
            .get(&answer.item)
            .and_then(|answers| answers.get(&answer.question));
        if [CONSENT, FLAG].contains(&answer.question.as_str())
            || held.is_some_and(|held| held >= answer)
        {
            return;
        }
        let is_here = |change: &AnswerChange| {
            change.item == answer.item && change.question == answer.question
        };
        if answer.withdrawn {
            self.changes.retain(|change| !is_here(change));
            return;
        }
        let is_restored =
            |before: &Answer| before.value == answer.value && before.text == answer.text;
        if held.is_some()
            && let Some(last) = self.changes.iter().rposition(is_here)
            && self.changes[last].before.as_ref().is_some_and(is_restored)
        {
            self.changes.remove(last);
        } else {
            self.note_change(answer);
        }
    }

    fn record(&mut self, answer: Answer, now_ms: u64) -> Answer {
        // A change of mind must win even when the clock has stepped back, or another device's runs
        // ahead.
        let answer = Answer {
            at_ms: now_ms.max(self.latest_ms + 1),
            ..answer
        };
        self.keep(answer.clone());
        answer
    }

    fn keep(&mut self, answer: Answer) {
        self.latest_ms = self.latest_ms.max(answer.at_ms);
        let held = self
            .answers
            .entry(answer.item.clone())
            .or_default()
            .entry(answer.question.clone())
            .or_default();
        *held = answer.max(std::mem::take(held));
    }
}
