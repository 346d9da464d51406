//! A packet being filled in.

use std::collections::{BTreeMap, BTreeSet};

use super::{Answer, BlindQuestion, CONSENT, FLAG, Packet, Return, median_gap_ms};
use crate::ledger::Hash;
use crate::{Result, bad_input};

/// Items go by their position in the packet, and questions by their position in the item.
#[derive(Debug, Clone)]
pub struct AnswerSheet {
    pub packet: Packet,
    pub hash: Hash,
    /// The latest by item and question, withdrawals included.
    answers: BTreeMap<String, BTreeMap<String, Answer>>,
    latest_ms: u64,
}

impl AnswerSheet {
    pub fn new(packet: Packet) -> Self {
        Self { hash: packet.hash(), packet, answers: BTreeMap::new(), latest_ms: 0 }
    }

    pub fn question(&self, item: usize, question: usize) -> &BlindQuestion {
        self.packet.question(&self.packet.items[item].questions[question]).expect("a packet has its items' questions")
    }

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
        let (id, asked) = (self.packet.items[item].id.clone(), self.question(item, question));
        let value = choice.as_ref().ok().map(|&option| asked.options[option].label.clone());
        let text = choice.err().filter(|text| !text.trim().is_empty());
        self.record(Answer { item: id, question: asked.id.clone(), value, text, ..Answer::default() }, now_ms)
    }

    /// Withdraws the most recent answer, and says where it was.
    pub fn undo(&mut self, now_ms: u64) -> Option<((usize, usize), Answer)> {
        let given = self.places().filter_map(|(item, question)| Some(((item, question), self.get(item, question)?)));
        let (place, last) = given.max_by_key(|(_, answer)| answer.at_ms)?;
        let withdrawal = Answer { value: None, text: None, withdrawn: true, ..last.clone() };
        Some((place, self.record(withdrawal, now_ms)))
    }

    /// Raises a flag with a note, or with `None` lowers it.
    pub fn flag(&mut self, item: usize, note: Option<String>, now_ms: u64) -> Answer {
        let (item, withdrawn) = (self.packet.items[item].id.clone(), note.is_none());
        let text = note.filter(|note| !note.trim().is_empty());
        self.record(Answer { item, question: FLAG.to_owned(), withdrawn, text, ..Answer::default() }, now_ms)
    }

    pub fn is_flagged(&self, item: usize) -> bool {
        self.standing(&self.packet.items[item].id, FLAG).is_some()
    }

    pub fn consent(&mut self, now_ms: u64) -> Answer {
        self.record(Answer { question: CONSENT.to_owned(), ..Answer::default() }, now_ms)
    }

    pub fn needs_consent(&self) -> bool {
        self.packet.consent.is_some() && self.standing("", CONSENT).is_none()
    }

    /// Takes in answers given earlier or elsewhere, all of them or none.
    pub fn merge(&mut self, answers: Vec<Answer>) -> Result<()> {
        let items: BTreeMap<&String, &[String]> =
            self.packet.items.iter().map(|item| (&item.id, item.questions.as_slice())).collect();
        answers.iter().try_for_each(|answer| answer.check(&self.packet.questions, items.get(&answer.item).copied()))?;
        answers.into_iter().for_each(|answer| self.keep(answer));
        Ok(())
    }

    /// Resumes from a return that was sent from another device.
    pub fn take_in(&mut self, sent: Return) -> Result<()> {
        if sent.packet == self.hash { self.merge(sent.answers) } else { Err(bad_input!("return-not-this-packet")) }
    }

    pub fn answers(&self) -> impl Iterator<Item = &Answer> {
        self.answers.values().flat_map(BTreeMap::values)
    }

    pub fn to_return(&self) -> Return {
        Return::new(self.hash, self.answers().cloned().collect())
    }

    /// The number of items that have changed since these answers were sent.
    pub fn unsent_items(&self, sent: &BTreeSet<Answer>) -> usize {
        let items = self.answers.iter().filter(|(item, _)| !item.is_empty());
        items.filter(|(_, answers)| answers.values().any(|answer| !sent.contains(answer))).count()
    }

    pub fn open_question(&self, item: usize) -> Option<usize> {
        (0..self.packet.items[item].questions.len()).find(|&question| self.get(item, question).is_none())
    }

    /// The first open question from an item on, wrapping round to those skipped.
    pub fn next_open(&self, start: usize) -> Option<(usize, usize)> {
        (start..self.packet.items.len()).chain(0..start).find_map(|item| Some((item, self.open_question(item)?)))
    }

    pub fn finished_items(&self) -> usize {
        (0..self.packet.items.len()).filter(|&item| self.open_question(item).is_none()).count()
    }

    pub fn minutes_left(&self) -> Option<u64> {
        let open = self.places().filter(|&(item, question)| self.get(item, question).is_none()).count() as u64;
        median_gap_ms(self.answers()).filter(|_| open > 0).map(|gap| gap.saturating_mul(open).div_ceil(60_000).max(1))
    }

    fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        self.packet
            .items
            .iter()
            .enumerate()
            .flat_map(|(index, item)| (0..item.questions.len()).map(move |question| (index, question)))
    }

    fn standing(&self, item: &str, question: &str) -> Option<&Answer> {
        self.answers.get(item)?.get(question).filter(|answer| !answer.withdrawn)
    }

    fn record(&mut self, answer: Answer, now_ms: u64) -> Answer {
        // A change of mind must win even when the clock has stepped back, or another device's runs ahead.
        let answer = Answer { at_ms: now_ms.max(self.latest_ms + 1), ..answer };
        self.keep(answer.clone());
        answer
    }

    fn keep(&mut self, answer: Answer) {
        self.latest_ms = self.latest_ms.max(answer.at_ms);
        let held = self.answers.entry(answer.item.clone()).or_default().entry(answer.question.clone()).or_default();
        *held = answer.max(std::mem::take(held));
    }
}
