//! `cargo xtask`: every chore, each doing whatever set-up it needs.

mod bench;
mod lint;
mod model;
mod python;
mod release;
mod serve;
mod setup;
mod shell;
mod site;
mod testing;

use anyhow::Result;
use clap::Parser;

use crate::site::Profile;

fn main() -> Result<()> {
    match Task::parse() {
        Task::Serve { port } => {
            site::build(Profile::Quick)?;
            serve::forever(port)
        }
        Task::Site => site::build(Profile::Release),
        Task::Dist { command_only: true } => release::pack_command(),
        Task::Dist { .. } => release::pack_everything(),
        Task::Test => testing::native_and_browser(),
        Task::TestPython => testing::python_package(),
        Task::TestModel => testing::real_model(),
        Task::TestInstall => testing::installs(),
        Task::Stress => testing::stress(),
        Task::Fuzz { seconds } => testing::fuzz(seconds),
        Task::Lint => lint::everything(),
        Task::Ci => testing::continuous_integration(),
        Task::Bench => bench::speed(),
        Task::Simulate => bench::error_rates(),
        Task::Screenshots => testing::in_browser("screenshots"),
    }
}

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the app quickly, and serve it on loopback
    Serve {
        /// Browsers keep studies by port, so another port shows none of the earlier ones
        #[arg(long, default_value_t = serve::PORT)]
        port: u16,
    },
    /// Build the app into dist/, small and fast, ready for any static host
    Site,
    /// Build the site, and pack it, the command, the wheel and the crates into release/
    Dist {
        /// Pack only the command, with the site that is in dist/ already
        #[arg(long)]
        command_only: bool,
    },
    /// Run the tests, those in Chromium and Python included
    Test,
    /// Run the Python package's tests, with a quick build of the app
    TestPython,
    /// Run the tests against llama.cpp's server, with a model of 270 MB that is downloaded once
    TestModel,
    /// Install what `dist` packs, and the last commit, outside the checkout, and run a study with
    /// each
    TestInstall,
    /// Kill the command 200 times and Chromium 50 times, and check each study afterwards
    Stress,
    /// Feed each parser damaged files
    Fuzz {
        #[arg(long, default_value_t = 600)]
        seconds: u32,
    },
    /// Check formatting and lints, native and wasm
    Lint,
    /// Do `test`, the short ones of `test-model`, and `lint`, side by side
    Ci,
    /// Run the benchmarks, natively and in Chromium, beside scipy and evalstats
    Bench,
    /// Simulate misses, false verdicts and power, beside evalstats
    Simulate,
    /// Photograph every screen into target/screenshots
    Screenshots,
}
