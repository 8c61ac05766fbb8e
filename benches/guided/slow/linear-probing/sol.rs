// Slow when many distinct keys hash into one stretch of the table: the multiplier is fixed.
const BITS: u32 = 20;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut table = vec![0u32; 1 << BITS];
    let mut different = 0;
    for token in text.split_whitespace().skip(1) {
        let key: u32 = token.parse().unwrap();
        let mut at = (key.wrapping_mul(2_654_435_761) >> (32 - BITS)) as usize;
        while table[at] != 0 && table[at] != key {
            at = (at + 1) % (1 << BITS);
        }
        if table[at] == 0 {
            table[at] = key;
            different += 1;
        }
    }
    println!("{different}");
}
