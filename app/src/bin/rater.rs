fn main() {
    sealbook_app::rater::start();
}
