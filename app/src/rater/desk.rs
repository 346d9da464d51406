//! Where a rater stands in their packet, and saving what they do.

use std::collections::BTreeSet;

use sealbook_core::run::rating::{Answer, AnswerSheet, Packet, Return};

use super::prelude::*;
use super::saved::{self, Resumed};
use crate::preferences::remembered;

#[derive(Clone, Copy, PartialEq)]
pub enum Position {
    Consent,
    Guide,
    Practice(usize),
    /// An item and one of its questions.
    At(usize, usize),
    Review,
}

#[derive(Clone, Copy)]
pub struct Desk {
    pub sheet: RwSignal<AnswerSheet>,
    pub position: RwSignal<Position>,
    /// The answers as they last left this browser.
    pub sent: RwSignal<BTreeSet<Answer>>,
    pub writes_open: RwSignal<usize>,
    pub is_saved: RwSignal<bool>,
    pub formats_markdown: RwSignal<bool>,
}

impl Desk {
    pub fn new(packet: Packet) -> Self {
        Self {
            sheet: RwSignal::new(AnswerSheet::new(packet)),
            position: RwSignal::new(Position::Guide),
            sent: RwSignal::default(),
            writes_open: RwSignal::new(0),
            is_saved: RwSignal::new(true),
            formats_markdown: remembered("markdown".to_owned(), false),
        }
    }

    pub fn resume(self, Resumed { sheet, sent, is_saved }: Resumed) {
        let (needs_consent, is_begun) = (sheet.needs_consent(), sheet.answers().any(|answer| !answer.item.is_empty()));
        self.sheet.set(sheet);
        self.sent.set(sent);
        self.is_saved.set(is_saved);
        match () {
            () if needs_consent => self.position.set(Position::Consent),
            () if is_begun => self.go_on(0),
            () => {}
        }
    }

    /// Goes to the first open question from an item on, or to the review when there is none.
    pub fn go_on(self, from: usize) {
        let open = self.sheet.with_untracked(|sheet| sheet.next_open(from));
        self.position.set(open.map_or(Position::Review, |(item, question)| Position::At(item, question)));
    }

    /// Changes the sheet at the present time, and stores the answers that this gives.
    pub fn change<A: IntoIterator<Item = Answer>>(self, change: impl FnOnce(&mut AnswerSheet, u64) -> A) {
        let answers = change(&mut self.sheet.write(), js_sys::Date::now() as u64).into_iter().collect();
        self.store(saved::keep_answers(self.sheet.with_untracked(|sheet| sheet.hash), answers));
    }

    pub fn undo(self) {
        self.change(|sheet, now| {
            let ((item, question), withdrawal) = sheet.undo(now)?;
            self.position.set(Position::At(item, question));
            Some(withdrawal)
        });
    }

    pub fn mark_sent(self, sent: Return) {
        self.sent.try_set(sent.answers.iter().cloned().collect());
        spawn_local(async move { _ = saved::keep_sent(sent).await });
    }

    fn store(self, write: impl Future<Output = sealbook_core::Result<()>> + 'static) {
        self.writes_open.update(|open| *open += 1);
        spawn_local(async move {
            if write.await.is_err() {
                self.is_saved.try_set(false);
            }
            self.writes_open.try_update(|open| *open -= 1);
        });
    }
}
