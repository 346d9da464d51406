//! What passes between the page and its worker.
//!
//! A message to the worker is `[[Language, tab, Request] as JSON, File[]]`, and one from it
//! `[Message as JSON, payload]`. The worker answers requests one at a time, in order.

use sealbook_core::checks::{Inquiry, StandaloneCheck};
use sealbook_core::example::Example;
use sealbook_core::lab_view::{LabView, Look};
use sealbook_core::research_view::{ResearchTopic, ResearchView};
use sealbook_core::view::{AgreeOptions, CallsView, ChangeQuery, RunLine, RunView};
use sealbook_core::{CompareOptions, Problem, Verification};
use sealbook_import::Choices;
use sealbook_import::chat::ChatOptions;
use sealbook_ledger::Hash;
use sealbook_study::persona::{ChatImport, LabStep};
use sealbook_study::research;
use sealbook_study::research::Memory;
use sealbook_study::run::model::{JobOptions, JobStatus, Work};
use sealbook_study::run::plan::Plan;
use sealbook_study::run::trial::LabelField;
use sealbook_study::study::{Command, Drafts, Export};
use serde::{Deserialize, Serialize};

pub const BUILD: &str = env!("SEALBOOK_BUILD");

/// A run of a stored study.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub study: StudyId,
    pub run: u32,
}

impl Place {
    /// A lab as a whole is run 0.
    pub fn lab(study: StudyId) -> Self {
        Self { study, run: 0 }
    }

    pub fn is_lab(self) -> bool {
        self.run == 0
    }
}

/// Random and local, since two copies of one study may diverge and both be kept.
pub type StudyId = u32;

/// Where dropped files wait while their preview is read, so that a reload keeps them.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum UploadSlot {
    Compare,
    Existing,
    Check,
    Agree,
    Judge,
    Calibration,
    /// The export that starts a lab, and a later one.
    Chat,
    LaterChat(StudyId),
    Import(Place, sealbook_import::ImportPurpose),
}

/// Whose results to show.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ResultsSource {
    Run(Place),
    Compare(Box<CompareOptions>),
    /// A run of the bundle in the check tray.
    Checked(u32),
}

/// Each with the type of its reply.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// `Vec<Summary>`
    Studies,
    /// [`Place`]
    Create(Plan),
    /// [`Place`]
    Example(Example),
    /// [`Place`]
    RateExisting {
        choices: Choices,
        plan: Plan,
        raters: Vec<String>,
    },
    /// [`OpenedFiles`], for the files sent along.
    Open,
    /// A `File`.
    Backup(StudyId, Drafts),
    Delete(StudyId),
    /// [`StudyView`]
    View(Place),
    /// [`Done`]. `seen` is the number of events that the page showed. Files come from a tray, or
    /// are sent along.
    Perform {
        place: Place,
        seen: usize,
        command: Command,
        tray: Option<UploadSlot>,
    },
    /// A `File`.
    Export(StudyId, Export),
    /// `Vec<String>`
    ExportWarnings(StudyId, Export),
    /// A `File`: an HTML packet if the rater's page is sent along, and otherwise JSON.
    Packet(Place, Hash),
    /// `()`. The job then reports through [`WorkerMessage::Calling`] and
    /// [`WorkerMessage::CallsEnded`].
    StartCalls(Place, JobOptions),
    StopCalls,
    /// `Vec<StudyId>`: those whose calls are under way, in any tab.
    CallingStudies,
    /// `Vec<Tried>`, of the models that the command would fix. Only the options' keys are read.
    TryModels {
        place: Option<Place>,
        command: Command,
        options: JobOptions,
    },
    /// An array of `File`s.
    BatchRequests(Place),
    /// A `File`.
    CallLog(Place),
    /// `Vec<TimelineEntry>`
    Timeline(StudyId),
    /// `Option<EventContent>`
    Event(StudyId, usize),
    /// Replaces a tray's files with those sent along. The second half of a comparison joins the
    /// first.
    Fill(UploadSlot),
    /// `Option<Preview>`, which is `None` for an empty tray.
    PreviewCompare(Box<CompareOptions>),
    PreviewExisting(Choices),
    PreviewImport(Place, Command),
    PreviewAgree(AgreeOptions),
    PreviewTable(UploadSlot, sealbook_import::ImportPurpose, Choices),
    /// `Readout`, of the files in a tray if it needs any.
    Standalone(StandaloneCheck, Option<UploadSlot>),
    /// `Readout`
    Inquire(ResultsSource, Inquiry),
    /// `Table`
    CasesInPlay(Place),
    /// `AgreementReport`
    Agree(AgreeOptions),
    /// `Panel`
    Panel(ResultsSource),
    /// `Option<(String, Table)>`
    LeaveOut(ResultsSource),
    /// `Option<Checked>`, with the receipt to look for.
    Check(Option<String>),
    /// `Report`
    Report(ResultsSource),
    /// What the query says. A PDF to check, or the offline checker's page, is sent along.
    Paper(ResultsSource, Box<sealbook_core::report::Query>),
    /// `Pareto`
    Frontier(ResultsSource, [usize; 2]),
    /// `Changes`
    Changes(ResultsSource, ChangeQuery),
    /// `Table`
    AllChanges(ResultsSource, ChangeQuery),
    /// `CompareOptions`, after putting a run's scores in the compare tray.
    Explore(Place),
    /// [`Place`]
    LabExample,
    /// `String`, the speaker, after putting the made-up chat in its tray.
    FillExampleChat,
    /// `Option<Result<ChatPreview>>`
    PreviewChat(UploadSlot, ChatOptions),
    /// [`Place`], from the chat in its tray.
    StartLab(Box<ChatImport>),
    /// [`Done`], as for `Perform`. The calls of the run that the step starts are then made,
    /// labelling included.
    StepAndCall {
        study: StudyId,
        seen: usize,
        step: LabStep,
        options: JobOptions,
    },
    /// [`LabScreen`]
    ViewLab(StudyId),
    ReadLab(Whose, LabQuery),
    /// [`ResearchScreen`]
    ViewResearch(StudyId),
    ReadResearch(Whose, ResearchQuery),
    /// `()`. As `StartCalls`, for all the calls of a goal's loop.
    StartLoop(StudyId, JobOptions),
    /// `()`. Records a question to a model, and then makes its call.
    AskModel {
        study: StudyId,
        seen: usize,
        step: research::ResearchStep,
        options: JobOptions,
    },
}

/// Each with the type of its reply.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ResearchQuery {
    /// `Readout`
    Topic(ResearchTopic),
    /// `Audit`
    Audit,
    /// A `File`, as for `Packet`, of the invitation in this event.
    ReviewPacket(usize),
    /// An array of `File`s.
    GoalDocument {
        format: sealbook_core::report::ReportFormat,
        with_private: bool,
    },
}

/// Whose study to read.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Whose {
    Stored(StudyId),
    /// That of the bundle in the check tray.
    Checked,
}

/// Each with the type of its reply.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum LabQuery {
    /// `Readout`
    Look(Look),
    /// `ScenePage`, from this scene on.
    Scenes(u32),
    /// `Vec<SceneMessage>`
    Scene(u32),
    /// `Vec<Card>`, of a run.
    Cards(u32),
    /// `EffectGrid`, of an iteration.
    Effects(u32, LabelField),
    /// `Vec<(String, Table)>`, with or without private texts.
    Logs(bool),
    /// `Vec<String>`, the notes that the step would give.
    Rehearse(LabStep),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum WorkerMessage {
    Ready {
        build: String,
    },
    Progress(f64),
    /// The open request will take long.
    Slow(String),
    /// The payload is the reply to the oldest open request.
    Reply,
    Failed(Problem),
    Crashed(String),
    Calling(Calling),
    /// With the notes of what a lab then did by itself.
    CallsEnded(Result<(JobStatus, Vec<String>), Problem>),
}

/// A job of model calls that is under way.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Calling {
    pub place: Place,
    pub work: Work,
    pub status: JobStatus,
    pub is_stopping: bool,
    /// The run's replies, and what they have used. `None` for a single question to a model.
    pub so_far: Option<(
        sealbook_core::view::Tally,
        Vec<sealbook_study::wording::plan::Fact>,
    )>,
}

/// What the home screen shows of a study without opening it. It is stored, so its fields only ever
/// grow.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub id: StudyId,
    pub latest: RunLine,
    pub events: usize,
    /// How many of the events the last backup holds.
    pub backed_up: Option<usize>,
    pub changed_at: String,
    /// The first event's hash, which every copy of a study shares.
    pub origin: String,
    /// Rises with every write, so that no tab builds on a state it has not seen.
    pub revision: u32,
    #[serde(default)]
    pub is_lab: bool,
    #[serde(default)]
    pub has_research: bool,
    /// So that the library can be searched without opening every study.
    #[serde(default)]
    pub findings: Vec<Memory>,
    /// Which example it is, until a step is taken in it.
    #[serde(default)]
    pub example: Option<String>,
    /// How many copies with other histories came before it, deleted ones among them.
    #[serde(default)]
    pub earlier_copies: u32,
    /// The file that it came from.
    #[serde(default)]
    pub restored_from: Option<String>,
}

/// What became of files that were dropped on the home screen.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum OpenedFiles {
    Study(Restored),
    /// They are in the compare tray.
    Scores {
        are_readable: bool,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Restored {
    pub place: Place,
    pub notes: Vec<String>,
    /// `None` for a bundle.
    pub drafts: Option<Drafts>,
    /// The stored copies of the study that could not be opened.
    pub damaged_copies: Vec<StudyId>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ResearchScreen {
    pub summary: Summary,
    pub research: ResearchView,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StudyView {
    pub summary: Summary,
    pub runs: Vec<RunLine>,
    pub run: RunView,
    pub missing_secrets: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LabScreen {
    pub summary: Summary,
    pub lab: LabView,
    /// Those of the run that the next step is to call a model for.
    pub calls: Option<CallsView>,
    pub missing_secrets: usize,
}

/// A chat under its real names.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ChatPreview {
    pub notes: Vec<String>,
    pub speakers: Vec<(String, usize)>,
    pub first_lines: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Done {
    pub place: Place,
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CheckedBundle {
    pub file: String,
    pub verification: Verification,
    /// Empty when the check failed.
    pub runs: Vec<RunView>,
    pub lab: Option<LabView>,
    pub topics: Vec<ResearchTopic>,
}

/// Whether a problem says that a stored study does not pass its checks.
pub fn is_damage(problem: &Problem) -> bool {
    ["study-damaged", "study-fails-check"].contains(&problem.code.as_str())
}
