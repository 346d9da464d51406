//! Independent reviews of an evaluated run, and which of them count.

mod packet;

use sealbook_ledger::{Result, bad_input, refused, strict};
use sealbook_messages::excerpt;

pub use self::packet::Invitation;
use super::{AskTask, Citation, Duty, ResearchTransition, StudyRecords, is_blank};

/// What a review scores, each with its highest score. Each scale starts at 1.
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
    /// One reviewer's scores and comments on a run.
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

    /// A reviewer's remark, with what it rests on.
    pub struct Comment {
        pub text: String,
        /// As they stand in the text, which a bundle may leave out.
        pub cites: Vec<Citation>,
    }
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

    /// The score that accepts or rejects.
    pub fn overall(&self) -> u32 {
        self.scores[OVERALL]
    }

    /// A later review by the same reviewer, in the same capacity, takes the place of an earlier
    /// one.
    fn is_by_reviewer_of(&self, other: &Self) -> bool {
        self.reviewer == other.reviewer
            && self.is_model == other.is_model
            && self.is_chair == other.is_chair
    }

    fn check_scores(&self) -> Result<()> {
        for (score, (scale, top)) in self.scores.iter().zip(SCALES) {
            if !(1..=top).contains(score) {
                return Err(bad_input!("review-off-scale", scale = scale, top = top));
            }
        }
        Ok(())
    }
}

impl<'a> StudyRecords<'a> {
    /// The latest review of each reviewer, in order. One by somebody who was later named an author
    /// counts only against the run.
    pub fn reviews_of(self, run: u32) -> Vec<&'a Review> {
        let mut counted: Vec<&Review> = Vec::new();
        for (_, review) in &self.research.reviews {
            if review.run == run {
                counted.retain(|earlier| !earlier.is_by_reviewer_of(review));
                counted.push(review);
            }
        }
        let floor = self.run(run).map_or(0, |run| self.goal_review_floor(run));
        counted.retain(|review| {
            let is_by_author = !review.is_model && self.is_author(&review.reviewer);
            !is_by_author || review.overall() < floor
        });
        counted
    }

    /// A run's overall score. It is the lowest, so that asking more reviewers cannot raise it. A
    /// chair stands for the reviews before its own.
    pub fn overall(self, run: u32) -> Option<u32> {
        let reviews = self.reviews_of(run);
        let chair = reviews.iter().position(|review| review.is_chair);
        let standing = &reviews[chair.unwrap_or(0)..];
        standing.iter().map(|review| review.overall()).min()
    }

    /// Whether the overall score reaches the policy's floor. `None` without a review.
    pub fn is_accepted(self, run: u32) -> Option<bool> {
        let (_, policy) = self.policy_of(self.run(run).ok()?);
        Some(self.overall(run)? >= policy.review_floor)
    }

    /// Refuses a run that is not evaluated.
    pub fn check_reviewable(self, run: u32) -> Result<()> {
        if self.run(run)?.results().is_none() {
            return Err(refused!("not-evaluated", run = run));
        }
        Ok(())
    }

    /// A run's results, the primary first, and the events of its states.
    pub(super) fn citable(self, id: u32) -> Result<Vec<Citation>> {
        let run = self.run(id)?;
        let Some(results) = run.results() else {
            return Err(refused!("not-evaluated", run = id));
        };
        let result = |metric: &String| Citation::Result {
            run: id,
            metric: metric.clone(),
        };
        let mut citations = vec![result(&results.primary)];
        for metric in &results.metrics {
            if metric.name != results.primary {
                citations.push(result(&metric.name));
            }
        }
        for milestone in &run.milestones {
            citations.push(Citation::Event(milestone.seq));
        }
        citations.dedup();
        Ok(citations)
    }

    fn is_author(self, person: &str) -> bool {
        self.research
            .duties
            .contains(&(person.to_owned(), Duty::Author))
    }

    /// An author cannot review, so one must have been named.
    fn check_independent(self, person: &str) -> Result<()> {
        if is_blank(person) {
            return Err(bad_input!("review-no-reviewer"));
        }
        if self.is_author(person) {
            let name = self.research.name_of(person);
            return Err(refused!("review-by-author", name = name));
        }
        let mut duties = self.research.duties.iter();
        if !duties.any(|(_, duty)| *duty == Duty::Author) {
            return Err(refused!("review-no-author"));
        }
        Ok(())
    }

    /// Each comment must cite something that exists.
    fn check_comments(self, review: &Review) -> Result<()> {
        if !(1..=MOST_COMMENTS).contains(&review.comments.len()) {
            return Err(refused!("review-no-comment", limit = MOST_COMMENTS));
        }
        for (index, Comment { text, cites }) in review.comments.iter().enumerate() {
            let agrees_with_text = self.research.lacks_texts || *cites == Citation::all_in(text);
            if cites.is_empty() || !agrees_with_text {
                let example = self.citable(review.run)?[0].to_string();
                return Err(refused!(
                    "review-cites-nothing",
                    number = index + 1,
                    text = excerpt(text, 60),
                    example = example
                ));
            }
            for citation in cites {
                self.check_cited(citation)?;
            }
        }
        Ok(())
    }
}

impl ResearchTransition<'_> {
    pub(super) fn add_review(&mut self, review: &Review) -> Result<()> {
        self.before.check_reviewable(review.run)?;
        if review.is_model {
            self.take_up_review(review)?;
        } else if review.is_chair {
            return Err(refused!("review-unasked"));
        } else {
            self.admit_reviewer(&review.reviewer)?;
        }
        review.check_scores()?;
        self.before.check_comments(review)?;

        let seq = self.seq();
        self.research.reviews.push((seq, review.clone().into()));
        Ok(())
    }

    /// A model's review must be its reply to the open question.
    fn take_up_review(&mut self, review: &Review) -> Result<()> {
        let task = if review.is_chair {
            AskTask::Chair(review.run)
        } else {
            AskTask::Review(review.run)
        };
        if self.take_up(task).as_ref() != Some(&review.reviewer) {
            return Err(refused!("review-unasked"));
        }
        Ok(())
    }

    fn admit_reviewer(&mut self, person: &str) -> Result<()> {
        self.before.check_independent(person)?;
        self.research
            .duties
            .insert((person.to_owned(), Duty::Reviewer));
        Ok(())
    }
}
