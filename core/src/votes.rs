//! Votes
