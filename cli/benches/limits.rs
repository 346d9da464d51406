//! How soon the command refuses a file past each limit, with 1 GB of memory.

#[path = "../tests/cli/oversize.rs"]
mod oversize;

use std::time::Instant;

fn main() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    for (line, cause) in oversize::write_all(folder.path()) {
        let start = Instant::now();
        oversize::assert_refused(folder.path(), line, cause);
        println!("{line}: {:.2} s", start.elapsed().as_secs_f64());
    }
}
