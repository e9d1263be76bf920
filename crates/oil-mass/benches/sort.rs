//! Parsing, sorting and printing a million masses.

use divan::Bencher;
use oil_mass::Unit;

fn main() {
    divan::main();
}

#[divan::bench(args = ["whole", "decimal", "nearly equal", "equal"], sample_count = 10)]
fn million_lines(bencher: Bencher, kind: &str) {
    let mut random = fastrand::Rng::with_seed(1);
    let units: Vec<Unit> = Unit::all().collect();
    let line = |_| {
        let (value, unit) = (random.u32(1..=10_000), units[random.usize(..units.len())]);
        match kind {
            "whole" => format!("{value} {unit}\n"),
            "decimal" => format!("{value}.{} {unit}\n", random.u32(..100)),
            "nearly equal" => format!("1.{:019} kg\n", random.u32(..)),
            _ => ["1 t\n", "1000 kg\n"][random.usize(..2)].to_owned(),
        }
    };
    let text: String = (0..1_000_000).map(line).collect();
    bencher.bench(|| {
        let mut readings = oil_mass::parse(&text).unwrap();
        readings.sort();
        readings.to_string()
    });
}
