//! Putting a run into words, in the order of a paper.

mod appendices;
mod lab;
mod method;
mod raters;
mod results;
mod statistics;
mod summary;

use super::document::{Block, Document, Kind, Place, Section};
use super::prose::{Prose, Topic};
use super::record::{self, Record};
use super::{Part, published};
use crate::book::Book;
use crate::catalogue::code;
use crate::report::number::percent;
use crate::run::analysis::{Contrast, Evidence, Flag};
use crate::run::plan::Scorer;
use crate::run::{Run, RunState, evidence};
use crate::stats::Progress;
use crate::{Result, refused, tr};

pub(super) fn part(
    record: &Record,
    part: Part,
    prose: &Prose,
    progress: Progress,
) -> Result<Document> {
    let (heading, blocks) = match part {
        Part::Results => (String::new(), results::tables(record)),
        Part::Methods => {
            let paragraphs = method::Method::of(record).paragraphs();
            (
                String::new(),
                vec![Block::text(sentences(
                    paragraphs.into_iter().map(|(_, text)| text),
                ))],
            )
        }
        Part::Raters if record.panel.is_none() => {
            return Err(refused!("paper-no-raters", run = record.run.id));
        }
        Part::Raters => (Topic::Raters.title(), raters::appendix(record, prose)),
        _ => return report(record, prose, progress),
    };
    let sections = [Section::main(heading, blocks)].into_iter().chain(governed(
        record.book,
        &record.run,
        record.shows_reasons,
    ));
    Ok(Document::new(
        Kind::Excerpt,
        title(record, prose),
        result_notices(record),
        sections.collect(),
    ))
}

fn report(record: &Record, prose: &Prose, progress: Progress) -> Result<Document> {
    let (book, run) = (record.book, &*record.run);
    let with_prose = |topic: Topic, own: Vec<Block>| {
        Section::main(topic.title(), [prose.on(topic), own].concat())
    };
    let closing = |topic: Topic| Section {
        place: Place::Closing,
        title: topic.title(),
        blocks: prose.on(topic),
    };
    let method = method::Method::of(record)
        .paragraphs()
        .into_iter()
        .map(|(lead, text)| Block::led(&lead, &text));
    let results::Findings { main, further } = results::findings(record, progress)?;

    let mut sections = vec![
        with_prose(Topic::Introduction, vec![]),
        with_prose(Topic::Method, method.collect()),
        Section::main(
            Topic::Results.title(),
            [main, prose.on(Topic::Results)].concat(),
        ),
    ];
    sections.extend(governed(book, run, record.shows_reasons));
    sections.push(with_prose(Topic::Related, vec![]));
    sections.extend(
        prose
            .further()
            .map(|(title, blocks)| Section::main(title, blocks)),
    );
    sections.extend([
        with_prose(Topic::Limitations, limitations(record)),
        closing(Topic::Impact),
    ]);
    sections.extend(
        [Topic::Acknowledgements, Topic::References]
            .map(closing)
            .into_iter()
            .filter(|own| !own.blocks.is_empty()),
    );
    sections
        .extend((!further.is_empty()).then(|| Section::appendix(tr!("paper-further"), further)));
    sections.push(Section::appendix(
        tr!("paper-plan"),
        appendices::plan(run, record.shows_prompts),
    ));
    let raters = raters::appendix(record, prose);
    sections.extend((!raters.is_empty()).then(|| Section::appendix(Topic::Raters.title(), raters)));
    sections.push(Section::appendix(
        tr!("paper-record"),
        appendices::record(book, run),
    ));
    Ok(Document {
        authors: prose.authors.clone(),
        summary: Some(prose.on(Topic::Abstract))
            .filter(|own| !own.is_empty())
            .map_or_else(|| summary::write(record), Ok)?,
        ..Document::new(
            Kind::Paper,
            title(record, prose),
            result_notices(record),
            sections,
        )
    })
}

/// What was fixed at the freeze, and nothing that came later but the evidence class.
pub(super) fn preregistration(book: &Book, run: &Run, with_private: bool) -> Result<Document> {
    let run = &*published::run(book, run, with_private);
    let frozen = run
        .milestone(RunState::Frozen)
        .ok_or_else(|| refused!("paper-not-frozen", run = run.id))?;
    let method = method::Method {
        run,
        record: None,
        purpose: record::purpose(book, run)?,
    }
    .paragraphs();
    let mut sections = vec![
        Section::main(
            Topic::Method.title(),
            method
                .iter()
                .map(|(lead, text)| Block::led(lead, text))
                .collect(),
        ),
        Section::main(
            tr!("paper-plan"),
            appendices::plan(run, published::shows_prompts(book, with_private)),
        ),
        Section::main(
            tr!("receipt-of", state = "frozen"),
            appendices::freeze(book, run, frozen),
        ),
    ];
    sections.extend(governed(
        book,
        run,
        published::shows_reasons(book, with_private),
    ));
    let abandoned = run
        .abandoned
        .as_ref()
        .map(|reason| tr!("deviation-abandoned", reason = reason));
    let notices = notices(run)
        .into_iter()
        .chain(abandoned)
        .chain([tr!("paper-preregistration-notice")])
        .collect();
    Ok(Document::new(
        Kind::Plain,
        tr!("paper-preregistration", title = run_title(run)),
        notices,
        sections,
    ))
}

fn title(record: &Record, prose: &Prose) -> String {
    let planned = Some(run_title(&record.run)).filter(|title| !title.is_empty());
    prose
        .title
        .clone()
        .or(planned)
        .unwrap_or_else(|| tr!("paper-part", part = "report"))
}

/// A run of a lab that has no title begins with the separator.
fn run_title(run: &Run) -> String {
    run.plan.title.trim_start_matches([' ', '·']).to_owned()
}

fn notices(run: &Run) -> Vec<String> {
    let class = run.results().map(|results| match results.evidence {
        Evidence::Preregistered if evidence::rests_on_a_statement(run) => {
            tr!("paper-evidence-stated")
        }
        class => tr!("paper-evidence", class = code(&class)),
    });
    class
        .into_iter()
        .chain(run.plan.made_up.then(|| tr!("paper-made-up")))
        .collect()
}

/// The author's own abstract cannot displace these.
fn result_notices(record: &Record) -> Vec<String> {
    let mut notices = notices(&record.run);
    notices.extend(
        summary::revised_verdict(record.report())
            .map(|verdict| tr!("paper-revised", verdict = verdict)),
    );
    notices
}

fn governed(book: &Book, run: &Run, shows_reasons: bool) -> Option<Section> {
    Some(Section::main(
        tr!("paper-governance"),
        vec![Block::bullets(
            book.governance_statements(run, shows_reasons),
        )?],
    ))
}

fn limitations(record: &Record) -> Vec<Block> {
    let (plan, results) = (&record.run.plan, &record.report().results);
    let is_percentile = record.run.design().is_percentile();
    // The Bayesian interval is wide where cases are few, and where they all differ alike on a scale.
    let is_limited = |contrast: &Contrast, flag| match flag {
        Flag::FewClusters if !is_percentile => false,
        Flag::Degenerate if contrast.ci_lo != contrast.ci_hi && !is_percentile => false,
        _ => contrast.flags.contains(&flag),
    };
    let flagged = |flag| {
        let is_flagged = |name: &&String| {
            results
                .contrasts
                .iter()
                .any(|contrast| contrast.metric == **name && is_limited(contrast, flag))
        };
        let metrics: Vec<&String> = results
            .metrics
            .iter()
            .map(|own| &own.name)
            .filter(is_flagged)
            .collect();
        (!metrics.is_empty()).then(|| {
            tr!(
                "paper-limit-flag",
                metrics = listed(metrics),
                flag = code(&flag)
            )
        })
    };
    let scored_by = |scorer| {
        let metrics: Vec<&String> = plan
            .metrics
            .iter()
            .filter(|own| own.scorer == scorer)
            .map(|own| &own.name)
            .collect();
        let is_own = metrics.is_empty() || record.purpose.is_some();
        (!is_own).then(|| {
            tr!(
                "paper-limit-scorer",
                metrics = listed(metrics),
                scorer = code(&scorer)
            )
        })
    };
    let is_stretched = results.contrasts.iter().any(|contrast| {
        contrast
            .raters
            .iter()
            .any(|raters| raters.stretch.is_some())
    });
    let drawn = if is_stretched { "raters" } else { "cases" };
    let lines = [
        match results.evidence {
            Evidence::Preregistered if evidence::rests_on_a_statement(&record.run) => {
                Some(tr!("evidence-meaning", class = code(&Evidence::Declared)))
            }
            Evidence::Preregistered => None,
            Evidence::PreregisteredRating => Some(tr!("statement-outputs-before")),
            other => Some(tr!("evidence-meaning", class = code(&other))),
        },
        Some(tr!(
            "paper-limit-cases",
            count = record.cases(),
            level = percent(1.0 - plan.alpha),
            drawn = drawn
        )),
        scored_by(Scorer::Imported),
        scored_by(Scorer::Judge),
        (plan.replicates == 1).then(|| tr!("paper-limit-replicates")),
        results
            .contrasts
            .iter()
            .any(|own| !own.significant)
            .then(|| tr!("paper-limit-unshown")),
        flagged(Flag::Degenerate),
        flagged(Flag::FewClusters),
        flagged(Flag::FewReplicates),
        flagged(Flag::NullsCouldReverse),
        flagged(Flag::RatersDisagree),
        Some(tr!("paper-limit-ledger")),
    ];
    Block::bullets(lines.into_iter().flatten())
        .into_iter()
        .collect()
}

/// “A, B and C”, with none left out.
fn listed<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    let mut names: Vec<String> = names
        .into_iter()
        .map(|name| name.as_ref().to_owned())
        .collect();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() {
        last
    } else {
        tr!("paper-list", others = names.join(", "), last = last)
    }
}

fn sentences(all: impl IntoIterator<Item = String>) -> String {
    all.into_iter().collect::<Vec<_>>().join(" ")
}
