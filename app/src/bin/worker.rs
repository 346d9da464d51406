//! The page's worker.

fn main() {
    sealbook_app::worker::start();
}
