//! The flags of `sealbook compare` for pairwise votes.

use sealbook_import::votes::{VoteChoices, VoteMeaning};

#[derive(clap::Args)]
#[command(next_help_heading = "Pairwise votes (usual names need no flag)")]
pub struct VoteArguments {
    /// The two columns that name the systems of a vote
    #[arg(long, value_name = "COL,COL", value_parser = sides)]
    sides: Option<[String; 2]>,
    /// The column that says who won
    #[arg(long, value_name = "COL")]
    winner: Option<String>,
    /// What a value in that column means: first, second, tie, skip, or name for the system so
    /// called
    #[arg(long, value_name = "VALUE=MEANING", value_parser = meaning, allow_hyphen_values = true)]
    vote: Vec<(String, VoteMeaning)>,
}

fn sides(text: &str) -> std::result::Result<[String; 2], &'static str> {
    match text.split_once(',') {
        Some((first, second)) if first != second => Ok([first, second].map(str::to_owned)),
        _ => Err("it needs two columns, as in model_a,model_b"),
    }
}

fn meaning(text: &str) -> std::result::Result<(String, VoteMeaning), &'static str> {
    const WANTED: &str = "it needs a value and first, second, tie, skip or name, as in 0=first";
    let (value, meaning) = text.rsplit_once('=').ok_or(WANTED)?;
    let meaning = VoteMeaning::parse(meaning).ok_or(WANTED)?;
    Ok((value.trim().to_owned(), meaning))
}

impl From<VoteArguments> for VoteChoices {
    fn from(arguments: VoteArguments) -> Self {
        Self {
            sides: arguments.sides,
            winner: arguments.winner,
            meanings: arguments.vote.into_iter().collect(),
        }
    }
}
