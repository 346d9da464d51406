//! Tracks, which follow one version against P0 over several blocks while the rules move on.

use std::sync::Arc;

use sealbook_ledger::{Result, choices, refused};
use sealbook_messages::code;

use super::Pair;
use crate::persona::rule::Version;
use crate::persona::{Lab, LabTransition, LabWithRuns, RunPurpose};

/// A track is complete with so many pairs.
pub(super) const TRACK_PAIRS: usize = 30;

/// A track, or a start that was skipped.
#[derive(Debug, Clone)]
pub struct Track {
    pub iteration: u32,
    /// The candidate and the reference. `None` for a skip.
    pub pair: Option<[Arc<Version>; 2]>,
    /// It counts the blocks of later runs, up to the last that had started when it ended.
    pub after_run: u32,
    pub ending: Option<(TrackEnding, u32)>,
}

choices! {
    /// Why a track ended, or did not start.
    pub enum TrackEnding { Complete, DataEnded, TrackActive, NoCandidate, NoData }
}

impl Track {
    fn counts_run(&self, run: u32) -> bool {
        run > self.after_run && self.ending.is_none_or(|(_, last_run)| run <= last_run)
    }
}

impl Lab {
    fn active_track(&self) -> Option<&Track> {
        self.tracks.iter().find(|track| track.ending.is_none())
    }

    /// The candidate and the reference of the active track.
    pub(super) fn tracked_pair(&self) -> Option<&[Arc<Version>; 2]> {
        self.active_track()?.pair.as_ref()
    }

    fn has_tracked(&self, version: &Version) -> bool {
        let mut pairs = self.tracks.iter().flat_map(|track| &track.pair);
        pairs.any(|[candidate, _]| candidate.name == version.name)
    }
}

impl LabWithRuns<'_> {
    /// The pairs that a track has gathered.
    pub fn track_pairs(self, track: &Track) -> Vec<Pair> {
        let Some([candidate, reference]) = &track.pair else {
            return vec![];
        };
        let blocks = self
            .rounds_for(RunPurpose::Block)
            .filter(|round| track.counts_run(round.run));
        self.pairs(blocks, [&reference.name, &candidate.name])
    }
}

impl LabTransition<'_> {
    pub(crate) fn start_track(&mut self) -> Result<()> {
        self.before.check_startable(RunPurpose::Block)?;
        let track = self.next_track(self.lab.iterations.len() as u32);
        if let Some((why, _)) = &track.ending {
            return Err(refused!("lab-no-track", why = code(why)));
        }
        self.lab.tracks.push(track);
        Ok(())
    }

    /// Starts a track, or records why none starts, if the protocol has one after this iteration.
    pub(crate) fn consider_track(&mut self, iteration: u32) {
        if self.lab.protocol.tracks_at.contains(&iteration) {
            self.lab.tracks.push(self.next_track(iteration));
        }
    }

    /// Ends the active track if it is complete, or if no more pairs can come.
    pub(crate) fn close_track(&mut self, has_data_ended: bool) {
        let last_run = self.before.runs.len() as u32;
        for track in &mut self.lab.tracks {
            if track.ending.is_some() {
                continue;
            }
            if self.before.track_pairs(track).len() >= TRACK_PAIRS {
                track.ending = Some((TrackEnding::Complete, last_run));
            } else if has_data_ended {
                track.ending = Some((TrackEnding::DataEnded, last_run));
            }
        }
    }

    fn next_track(&self, iteration: u32) -> Track {
        let after_run = self.before.runs.len() as u32;
        let skip = self.reason_to_skip_track();
        let pair = [self.lab.current.clone(), self.lab.seed.clone()];
        Track {
            iteration,
            pair: skip.is_none().then_some(pair),
            after_run,
            ending: skip.map(|skip| (skip, after_run)),
        }
    }

    fn reason_to_skip_track(&self) -> Option<TrackEnding> {
        let lab = &self.lab;
        if lab.active_track().is_some() {
            Some(TrackEnding::TrackActive)
        } else if lab.current.name == lab.seed.name || lab.has_tracked(&lab.current) {
            Some(TrackEnding::NoCandidate)
        } else if !self.before.has_block_data() {
            Some(TrackEnding::NoData)
        } else {
            None
        }
    }
}
