//! A quick compare of pairwise votes.

use sealbook_core::Result;
use sealbook_core::checks::Explanation;
use sealbook_core::votes::{VotesView, gate_of_files};

use crate::protocol::*;
use crate::worker::state::WorkerState;

impl Handle<CompareVotes> for WorkerState {
    async fn handle(&mut self, CompareVotes(options, detail): CompareVotes) -> Result<VotesView> {
        let files = self.uploads.files(UploadSlot::Compare).await;
        VotesView::new(files, &options, detail)
    }
}

impl Handle<GateVotes> for WorkerState {
    async fn handle(&mut self, GateVotes(options, tolerances): GateVotes) -> Result<Explanation> {
        let files = self.uploads.files(UploadSlot::Compare).await;
        gate_of_files(files, &options, &tolerances)
    }
}
