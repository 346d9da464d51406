fn main() {
    sealbook_app::page::welcome::start();
}
