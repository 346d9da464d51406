fn main() {
    sealbook_app::page::start();
}
