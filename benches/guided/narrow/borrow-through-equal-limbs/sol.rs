use std::io::{read_to_string, stdin};

const BASE: i64 = 1_000_000_000;

fn limbs(number: &str) -> Vec<i64> {
    let value = |digits: &[u8]| digits.iter().fold(0, |sum, d| sum * 10 + i64::from(d - b'0'));
    number.as_bytes().rchunks(9).map(value).collect()
}

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(limbs);
    let (a, mut b) = (numbers.next().unwrap(), numbers.next().unwrap());
    b.resize(a.len(), 0);
    let mut result = Vec::new();
    let mut borrow = 0;
    for (x, y) in a.into_iter().zip(b) {
        result.push((x - y - borrow + BASE) % BASE);
        // Fault: a borrow that comes into two equal limbs is not passed on.
        borrow = i64::from(x < y);
    }
    while result.len() > 1 && result.last() == Some(&0) {
        result.pop();
    }
    print!("{}", result.pop().unwrap());
    for limb in result.iter().rev() {
        print!("{limb:09}");
    }
    println!();
}
