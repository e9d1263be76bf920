//! Parsing, sorting and printing long lists and deep classes.

use divan::Bencher;

fn main() {
    divan::main();
}

/// `people` lines, each of 1 to `depth` random levels before `ending` levels that all share.
fn answer(bencher: Bencher, people: u32, depth: usize, ending: usize) {
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = String::new();
    for person in 0..people {
        text += &format!("{:x}: ", person.wrapping_mul(0x9E37_79B1));
        for _ in 0..random.usize(depth.min(1)..=depth) {
            text += ["upper ", "middle ", "lower "][random.usize(..3)];
        }
        text += &"upper ".repeat(ending);
        text += "class\n";
    }
    bencher.bench(|| class_rank::parse(&text).unwrap().answer().to_string());
}

#[divan::bench(sample_count = 10)]
fn million_people(bencher: Bencher) {
    answer(bencher, 1_000_000, 12, 0);
}

#[divan::bench(sample_count = 10)]
fn million_equals(bencher: Bencher) {
    answer(bencher, 1_000_000, 0, 1);
}

#[divan::bench(sample_count = 10)]
fn one_class_a_million_deep(bencher: Bencher) {
    answer(bencher, 1, 0, 1_000_000);
}

#[divan::bench(sample_count = 10)]
fn thousand_with_a_long_common_ending(bencher: Bencher) {
    answer(bencher, 1000, 12, 10_000);
}
