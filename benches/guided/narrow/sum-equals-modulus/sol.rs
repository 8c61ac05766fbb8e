use std::io::{read_to_string, stdin};

const MODULUS: u64 = 1_000_000_007;

fn add(a: u64, b: u64) -> u64 {
    // Fault: a sum equal to the modulus is not reduced to zero.
    if a + b > MODULUS { a + b - MODULUS } else { a + b }
}

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let values: Vec<u64> = text.split_whitespace().skip(1).map(|x| x.parse().unwrap()).collect();
    let (mut suffix, mut total) = (0, 0);
    for &value in values.iter().rev() {
        suffix = add(suffix, value);
        total = add(total, suffix);
    }
    println!("{total}");
}
