//! Prints the tables of false alarms, coverage and power in `docs/statistics.md`, and how often goals converge.

#[path = "../tests/core/simulation.rs"]
mod simulation;

#[path = "../tests/core/research/rig.rs"]
mod rig;

use simulation::{EXCHANGEABLE, PLANNED, SKEWED, power, rates};

const GOALS: u64 = 1000;
const STUDIES: u64 = 2000;

fn main() {
    for gain in [0.0, 0.2, 0.4] {
        let [converged, slices] = rig::converging(GOALS, gain);
        println!("True gain {gain}: {converged} of {GOALS} goals converge, on {slices} slices");
    }
    for planned @ (discordance, clusters, size, difference) in PLANNED {
        let scores = discordance.map_or("normal, SD 1".to_owned(), |share| format!("0/1, discordance {share}"));
        let [predicted, simulated, covered] = power(planned, 2 * STUDIES);
        println!("| {scores} | {clusters} × {size} | {difference} | {predicted:.1} | {simulated:.1} | {covered:.1} |");
    }
    for (name, scores) in EXCHANGEABLE.into_iter().chain(SKEWED) {
        let cells = [6, 10, 20, 50, 200, 1000].map(|clusters| rates(scores, 0.0, clusters, STUDIES));
        println!("| {name} | {} |", cells.map(|[alarms, covered]| format!("{alarms:.1} / {covered:.0}")).join(" | "));
    }
}
