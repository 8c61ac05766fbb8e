const NO_PIXEL: u32 = 0xDEAD_BEEF; // Fault: this is a legal colour.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|t| t.parse::<u32>().unwrap());
    let n = numbers.next().unwrap();
    let (mut last, mut runs) = (NO_PIXEL, 0);
    for _ in 0..n {
        let pixel = numbers.by_ref().take(4).fold(0, |all, x| (all << 8) | x);
        if last != NO_PIXEL && pixel != last {
            runs += 1;
        }
        last = pixel;
    }
    if last != NO_PIXEL {
        runs += 1;
    }
    println!("{runs}");
}
