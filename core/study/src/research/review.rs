//! Independent reviews of an evaluated run. A person gets a packet, as a rater does, and sends back
//! a return.

use sealbook_import::Source;
use sealbook_ledger::{Result, bad_input, refused, strict};
use sealbook_messages::excerpt;

use super::{
    AskTask, Citation, Duty, ResearchPhrasebook, ResearchTransition, StudyRecords, TitledText,
    is_blank,
};
use crate::run::rating::{
    AnswerSheet, BlindItem, BlindOption, BlindQuestion, Packet, Passage, PassageKind, QuestionKind,
    Return,
};

/// Each scale starts at 1.
pub const SCALES: [(&str, u32); 6] = [
    ("soundness", 4),
    ("presentation", 4),
    ("significance", 4),
    ("originality", 4),
    ("overall", 6),
    ("confidence", 5),
];
const OVERALL: usize = 4;
const MOST_COMMENTS: usize = 200;

strict! {
    #[derive(Default)]
    pub struct Review {
        pub run: u32,
        /// A person, or a model by its name.
        pub reviewer: String,
        pub is_model: bool,
        /// It sums up the others, and stands in their place.
        pub is_chair: bool,
        /// Soundness, presentation, significance, originality, overall and confidence.
        pub scores: [u32; 6],
        pub comments: Vec<Comment>,
    }

    pub struct Comment {
        pub text: String,
        /// As they stand in the text, which a bundle may leave out.
        pub cites: Vec<Citation>,
    }
}

#[derive(Debug)]
pub struct Invitation {
    pub seq: usize,
    pub run: u32,
    pub reviewer: String,
    /// `None` when withheld.
    pub packet: Option<Packet>,
}

impl Review {
    /// A person's, with one comment on each line.
    pub fn new(run: u32, reviewer: String, scores: [u32; 6], comments: &str) -> Self {
        let comment = |line: &str| Comment {
            text: line.trim().to_owned(),
            cites: Citation::all_in(line),
        };
        let comments = comments
            .lines()
            .filter(|line| !is_blank(line))
            .map(comment)
            .collect();
        Self {
            run,
            reviewer,
            scores,
            comments,
            ..Self::default()
        }
    }

    pub fn overall(&self) -> u32 {
        self.scores[OVERALL]
    }
}

impl<'a> StudyRecords<'a> {
    pub(super) fn is_author(self, person: &str) -> bool {
        self.research
            .duties
            .contains(&(person.to_owned(), Duty::Author))
    }

    /// The latest of each reviewer, in order. One by somebody who was later named an author counts
    /// only against the run.
    pub fn reviews_of(self, run: u32) -> Vec<&'a Review> {
        let mut counted: Vec<&Review> = Vec::new();
        let seat = |own: &'a Review| (&own.reviewer, own.is_model, own.is_chair);
        for (_, review) in self
            .research
            .reviews
            .iter()
            .filter(|(_, own)| own.run == run)
        {
            counted.retain(|own| seat(own) != seat(review));
            counted.push(review);
        }
        let floor = self.run(run).map_or(0, |run| self.goal_review_floor(run));
        counted
            .retain(|own| own.is_model || !self.is_author(&own.reviewer) || own.overall() < floor);
        counted
    }

    /// The lowest, so that asking more reviewers cannot raise it. A chair stands for the reviews
    /// before its own.
    pub fn overall(self, run: u32) -> Option<u32> {
        let reviews = self.reviews_of(run);
        reviews[reviews.iter().position(|own| own.is_chair).unwrap_or(0)..]
            .iter()
            .map(|own| own.overall())
            .min()
    }

    /// `None` without a review.
    pub fn is_accepted(self, run: u32) -> Option<bool> {
        Some(self.overall(run)? >= self.policy_of(self.run(run).ok()?).1.review_floor)
    }

    /// People who have a packet, and have sent nothing back.
    pub fn awaited_reviewers(self, run: u32) -> Vec<&'a Invitation> {
        let is_answered = |own: &Invitation| {
            let mut later = self
                .research
                .reviews
                .iter()
                .filter(|(seq, review)| *seq > own.seq && !review.is_model);
            later.any(|(_, review)| review.run == run && review.reviewer == own.reviewer)
        };
        let all = self.research.invitations.iter().map(|own| &**own);
        all.filter(|own| own.run == run && !is_answered(own) && !self.is_author(&own.reviewer))
            .collect()
    }

    /// A run's results, the primary first, and the events of its states.
    pub(super) fn citable(self, id: u32) -> Result<Vec<Citation>> {
        let run = self.run(id)?;
        let results = run
            .results()
            .ok_or_else(|| refused!("not-evaluated", run = id))?;
        let others = results
            .metrics
            .iter()
            .map(|own| &own.name)
            .filter(|name| **name != results.primary);
        let metrics = [&results.primary]
            .into_iter()
            .chain(others)
            .map(|name| Citation::Result {
                run: id,
                metric: name.clone(),
            });
        let mut all: Vec<Citation> = metrics
            .chain(run.milestones.iter().map(|own| Citation::Event(own.seq)))
            .collect();
        all.dedup();
        Ok(all)
    }

    pub fn check_reviewable(self, run: u32) -> Result<()> {
        self.run(run)?
            .results()
            .map(drop)
            .ok_or_else(|| refused!("not-evaluated", run = run))
    }

    fn check_independent(self, person: &str) -> Result<()> {
        match () {
            () if is_blank(person) => Err(bad_input!("review-no-reviewer")),
            () if self.is_author(person) => Err(refused!(
                "review-by-author",
                name = self.research.name_of(person)
            )),
            () if self
                .research
                .duties
                .iter()
                .all(|(_, duty)| *duty != Duty::Author) =>
            {
                Err(refused!("review-no-author"))
            }
            () => Ok(()),
        }
    }

    pub(super) fn review_packet(
        self,
        run: u32,
        reviewer: &str,
        phrasebook: &dyn ResearchPhrasebook,
    ) -> Result<Packet> {
        let mut questions = Vec::new();
        for (name, top) in SCALES {
            let option = |score: u32| BlindOption {
                label: score.to_string(),
                description: String::new(),
            };
            let TitledText { title, text } = phrasebook.review_scale(name);
            questions.push(BlindQuestion {
                id: name.to_owned(),
                kind: QuestionKind::Scale,
                text: title,
                instructions: text,
                options: (1..=top).map(option).collect(),
            });
        }
        let TitledText { title, text } = phrasebook.review_comments(&self.citable(run)?[0]);
        questions.push(BlindQuestion {
            id: "comments".to_owned(),
            kind: QuestionKind::FreeText,
            text: title,
            instructions: text,
            options: vec![],
        });

        let passage = |TitledText { title, text }| Passage {
            kind: PassageKind::Context,
            title: Some(title),
            text,
        };
        let item = BlindItem {
            id: format!(
                "review-{}-{}",
                self.events[0].hash.short(),
                self.events.len()
            ),
            questions: questions
                .iter()
                .map(|question| question.id.clone())
                .collect(),
            shown: phrasebook
                .review_brief(self, run)?
                .into_iter()
                .map(passage)
                .collect(),
        };
        Ok(Packet::of_one_item(reviewer, questions, item))
    }

    /// The review in a return. Its reviewer is a pseudonym.
    pub(crate) fn returned_review(self, file: &Source) -> Result<Review> {
        let sent = Return::read(file)?;
        let found = self.research.invitations.iter().find_map(|own| {
            Some((
                own,
                own.packet
                    .as_ref()
                    .filter(|packet| packet.hash() == sent.packet)?,
            ))
        });
        let (invitation, packet) =
            found.ok_or_else(|| bad_input!("review-unknown-packet").at(&file.name))?;
        let mut sheet = AnswerSheet::new(packet.clone());
        sheet
            .take_in(sent)
            .map_err(|problem| problem.at(&file.name))?;
        let score = |index| {
            sheet
                .get(0, index)
                .and_then(|answer| answer.value.as_ref()?.parse().ok())
        };
        if let Some(index) = (0..SCALES.len()).find(|index| score(*index).is_none()) {
            return Err(bad_input!("review-unscored", scale = SCALES[index].0).at(&file.name));
        }
        let scores = std::array::from_fn(|index| score(index).expect("every scale is answered"));
        let comments = sheet
            .get(0, SCALES.len())
            .and_then(|answer| answer.text.as_deref())
            .unwrap_or_default();
        Ok(Review::new(
            invitation.run,
            invitation.reviewer.clone(),
            scores,
            comments,
        ))
    }
}

impl ResearchTransition<'_> {
    pub(super) fn invite(&mut self, run: u32, reviewer: &str, packet: &str) -> Result<()> {
        self.before.check_reviewable(run)?;
        self.before.check_independent(reviewer)?;
        let packet = (!self.research.lacks_texts)
            .then(|| Packet::parse(packet.as_bytes()))
            .transpose()?;
        if packet
            .as_ref()
            .is_some_and(|packet| packet.items[0].questions.len() != SCALES.len() + 1)
        {
            return Err(refused!("event-inconsistent", key = "packet"));
        }
        self.research.invitations.push(
            Invitation {
                seq: self.seq(),
                run,
                reviewer: reviewer.to_owned(),
                packet,
            }
            .into(),
        );
        self.research
            .duties
            .insert((reviewer.to_owned(), Duty::Reviewer));
        Ok(())
    }

    pub(super) fn add_review(&mut self, review: &Review) -> Result<()> {
        let records = self.before;
        records.check_reviewable(review.run)?;
        if review.is_model {
            let task = if review.is_chair {
                AskTask::Chair(review.run)
            } else {
                AskTask::Review(review.run)
            };
            self.take_up(task)
                .filter(|model| *model == review.reviewer)
                .ok_or_else(|| refused!("review-unasked"))?;
        } else if review.is_chair {
            return Err(refused!("review-unasked"));
        } else {
            records.check_independent(&review.reviewer)?;
            self.research
                .duties
                .insert((review.reviewer.clone(), Duty::Reviewer));
        }
        if let Some((_, (scale, top))) = review
            .scores
            .iter()
            .zip(SCALES)
            .find(|(score, (_, top))| !(1..=*top).contains(score))
        {
            return Err(bad_input!("review-off-scale", scale = scale, top = top));
        }
        if !(1..=MOST_COMMENTS).contains(&review.comments.len()) {
            return Err(refused!("review-no-comment", limit = MOST_COMMENTS));
        }
        for (Comment { text, cites }, number) in review.comments.iter().zip(1usize..) {
            if cites.is_empty() || (!self.research.lacks_texts && *cites != Citation::all_in(text))
            {
                let example = records.citable(review.run)?[0].to_string();
                return Err(refused!(
                    "review-cites-nothing",
                    number = number,
                    text = excerpt(text, 60),
                    example = example
                ));
            }
            cites
                .iter()
                .try_for_each(|citation| records.check_cited(citation))?;
        }
        self.research
            .reviews
            .push((self.seq(), review.clone().into()));
        Ok(())
    }
}
