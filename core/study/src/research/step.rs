//! What is done about a goal, a review or governance. A step is recorded, so each `Serialize` is a
//! promise.

use sealbook_import::plain_words;
use sealbook_ledger::{Hash, strict};

use super::{
    Ask, AskReply, CaseSplit, Citation, Decision, Duty, Goal, GoalEnding, Handoff, Memory, Mode,
    Override, OverrideChange, Proposal, Review, Risk, is_blank,
};

strict! {
    /// People are given by name, and recorded by pseudonym.
    #[serde(rename_all = "snake_case")]
    pub enum ResearchStep {
        /// Freezes a goal over a draft's plan and cases, or over a lab. `parts` is filled in when
        /// it is recorded.
        Goal { goal: Box<Goal>, draft: Option<u32>, parts: Vec<CaseSplit> },
        /// Starts a cycle of a plain goal, and its run on the tuning cases.
        Cycle(Box<Proposal>),
        /// Makes a lab's open panel a cycle.
        Iterate,
        /// Starts a run of a cycle's change on the next held-out slice.
        Confirm { cycle: u32 },
        /// Marks a cycle as waiting for a person.
        Block { cycle: u32, reason: String },
        End { ending: GoalEnding, reason: String },
        Ask(Box<Ask>),
        Reply(AskReply),
        /// Gives up the open question to a model, or its reply.
        Discard { reason: String },
        /// `packet` is filled in when it is recorded.
        Invite { run: u32, reviewer: String, packet: String },
        Review(Box<Review>),

        /// Names the principal investigator, once. Only an override changes it.
        Appoint { pi: String, purpose: String, non_goals: String },
        /// Raises the mode or the risk. Only an override lowers them.
        Frame { mode: Mode, risk: Risk },
        Assign { name: String, duty: Duty },
        Handoff(Box<Handoff>),
        /// `owner` supplies what is missing, should the gate say `rework`.
        Gate { run: u32, owner: String },
        /// The report checks that failed, and those that lacked an input. It is recorded by running
        /// them.
        Checked { run: u32, failed: Vec<String>, incomplete: Vec<String> },
        Override(Box<Override>),
        Decide { run: u32, decision: Decision, by: String, why: String },
        Finding { statement: String, curator: String, sources: Vec<Citation> },
        /// Takes up a finding of another study.
        Reuse(Box<Memory>),
        /// Checks a code scorer against a judge, both metrics of an evaluated run.
        Replace { run: u32, judge: String, scorer: String },
        Resolve { alert: String, by: String, note: String },
    }
}

const PERSON: &str = "person-";

/// The index among the study's people that a pseudonym such as `person-3` stands for.
pub(super) fn position(pseudonym: &str) -> Option<usize> {
    let number: usize = pseudonym.strip_prefix(PERSON)?.parse().ok()?;
    // `person-03` and `person-+3` parse too, and are no pseudonyms.
    if pseudonym != format!("{PERSON}{number}") {
        return None;
    }
    number.checked_sub(1)
}

/// The index of the person who has this name or pseudonym. The `new` people follow the `known`.
fn find_person(name: &str, known: &[Option<String>], new: &[String]) -> Option<usize> {
    let wanted = plain_words(name);
    let mut people = known.iter().map(Option::as_ref).chain(new.iter().map(Some));
    let by_name =
        people.position(|person| person.is_some_and(|person| plain_words(person) == wanted));
    let by_pseudonym = position(name.trim()).filter(|index| *index < known.len());
    by_name.or(by_pseudonym)
}

impl ResearchStep {
    /// Its name in the ledger.
    pub fn kind(&self) -> String {
        sealbook_ledger::variant_name(self)
    }

    pub(crate) fn secrets(&self) -> Vec<Hash> {
        if let Self::Goal { parts, .. } = self {
            parts.iter().filter_map(|part| part.labels).collect()
        } else {
            vec![]
        }
    }

    fn names(&mut self) -> Vec<&mut String> {
        let all = match self {
            Self::Invite { reviewer: name, .. }
            | Self::Appoint { pi: name, .. }
            | Self::Assign { name, .. }
            | Self::Gate { owner: name, .. }
            | Self::Decide { by: name, .. }
            | Self::Finding { curator: name, .. }
            | Self::Resolve { by: name, .. } => vec![name],
            Self::Review(review) if !review.is_model => vec![&mut review.reviewer],
            Self::Handoff(handoff) => vec![&mut handoff.from, &mut handoff.by],
            Self::Override(overruling) => match &mut overruling.change {
                OverrideChange::Pi(name) => vec![&mut overruling.by, name],
                _ => vec![&mut overruling.by],
            },
            _ => vec![],
        };
        all.into_iter().filter(|name| !is_blank(name)).collect()
    }

    /// Puts pseudonyms in the place of names, and returns the names that are new to the study.
    pub(crate) fn pseudonymise(&mut self, known: &[Option<String>]) -> Vec<String> {
        let mut new = Vec::new();
        for name in self.names() {
            let people = known.len() + new.len();
            let index = find_person(name, known, &new).unwrap_or(people);
            if index == people {
                new.push(name.trim().to_owned());
            }
            *name = format!("{PERSON}{}", index + 1);
        }
        new
    }

    /// How many people it adds to these many. `None` if it has a name that is no pseudonym, or one
    /// out of order.
    pub(crate) fn newcomers(&mut self, known: usize) -> Option<usize> {
        let mut people = known;
        for name in self.names() {
            let index = position(name)?;
            if index > people {
                return None;
            }
            people = people.max(index + 1);
        }
        Some(people - known)
    }
}
