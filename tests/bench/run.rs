fn main() {
    emptychair::bench::run();
}
